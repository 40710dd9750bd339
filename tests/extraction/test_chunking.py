import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from neo4j_er.config import Config
from neo4j_er.documents import Mention, Relation
from neo4j_er.errors import InputError
from neo4j_er.extraction import Extraction, Wanted, extract
from neo4j_er.extraction.chunking import chunks
from neo4j_er.extraction.sentences import context_at, sentences

PARAGRAPHS = [f"Brelix opened its office number {n} in the spring." for n in range(4)]


class Capitals:
    def extract(self, text, wanted):
        self.wanted = wanted
        return Extraction([Mention(name=name) for name in re.findall(r"[A-Z]\w+", text)])


def sources(paragraphs):
    return [
        document.source for document in extract("\n\n".join(paragraphs), "a.txt", Capitals(), chunk_size=80)
    ]


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("Dr. Okoro met J. R. Hale at Brelix Inc. They talked.", 1),
        ("It costs 3.5 m. or so.", 1),
        ('She left. "Why?" Nobody knew.', 3),
        ("A heading\n\nA line\nwrapped", 2),
        ("他走了。她来了。", 2),
    ],
)
def test_sentences(text, count):
    assert len(sentences(text)) == count


def test_context_is_bounded_and_holds_the_name():
    text = "First. " + "word " * 200 + "Brelix " + "word " * 200
    context = context_at(text, text.index("Brelix"))
    assert "Brelix" in context
    assert len(context) <= 300


@settings(derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["Word", "x" * 70, ". ", " ", "\n\n", "\r\n", "字", "。"]), max_size=80))
def test_chunks_are_bounded_and_lose_nothing(parts):
    found = list(chunks("".join(parts), 50))
    assert all(0 < len(chunk) <= 50 for chunk in found)
    assert "".join("".join(found).split()) == "".join("".join(parts).split())


def test_ids_survive_an_edit_elsewhere_and_never_collide():
    before = sources(PARAGRAPHS)
    assert len(set(before)) == 4
    assert all(source.startswith("a.txt#") for source in before)
    assert sources(["Norvane was founded first, a long time ago.", *PARAGRAPHS])[1:] == before
    assert len(set(sources(PARAGRAPHS[:1] * 3))) == 3
    assert set(sources([text.replace("spring", "autumn") for text in PARAGRAPHS])).isdisjoint(before)


def test_a_chunk_without_mentions_gives_no_document():
    assert sources(["nothing here"]) == sources([]) == []


def test_the_ontology_says_what_is_wanted():
    extractor = Capitals()
    list(extract("Text", "a", extractor, Config(ontology={"types": ["Drug"], "predicates": {"TREATS": []}})))
    assert extractor.wanted == Wanted(("Drug",), ("TREATS",))


def test_repeats_fold_to_the_surest_type_and_dangling_relations_go():
    class Careless:
        def extract(self, text, wanted):
            said = [("Jordan", "Location", 0.5), ("Jordan", "Person", 0.9), ("Brelix", None, None)]
            ends = ["Brelix", "Brelix", "Nobody"]
            return Extraction(
                [Mention(name=name, type=type_, confidence=sure) for name, type_, sure in said],
                [Relation(subject="Jordan", predicate="works at", object=end) for end in ends],
            )

    [document] = extract("Jordan works at Brelix.", "a", Careless())
    assert [(m.id, m.type) for m in document.mentions] == [("Jordan", "Person"), ("Brelix", None)]
    assert [relation.object for relation in document.relations] == ["Brelix"]


def test_a_tiny_chunk_size_is_refused():
    with pytest.raises(InputError, match="chunk_size"):
        list(extract("Text", "a", Capitals(), chunk_size=0))
