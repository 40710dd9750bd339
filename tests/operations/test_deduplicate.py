import pickle

import pytest

import neo4j_er
from neo4j_er import Config, InputError
from neo4j_er.operations.deduplicate import DocumentsRefused

CONFIG = Config(embedder={"backend": "none"})


def note(source, person, company, predicate, confidence, day):
    return {
        "source": source,
        "observed_at": f"2026-03-0{day}",
        "mentions": [
            {"id": "p", "name": person, "type": "Person", "keys": {"email": "maria@brelix.example"}},
            {"id": "c", "name": company, "type": "Company"},
            {"id": "j", "name": "Chapter 7"},
        ],
        "relations": [
            {"subject": "p", "predicate": predicate, "object": "c", "confidence": confidence},
            {"subject": "p", "predicate": "appears in", "object": "j"},
        ],
    }


NOTES = [
    note("a", "M. Okoro", "Brelix", "works at", 0.9, 2),
    note("b", "Maria Okoro", "BRELIX Inc.", "worked for", 0.6, 1),
]


def test_entities_relations_and_the_mapping():
    result = neo4j_er.deduplicate(iter(NOTES), CONFIG)
    maria, brelix = result.entities
    assert (maria.name, maria.aliases, maria.mention_count) == ("Maria Okoro", ["M. Okoro"], 2)
    assert (brelix.type, brelix.mention_count) == ("Organization", 2)
    ids = {"p": maria.id, "c": brelix.id, "j": None}
    assert result.assignments == {(source, mention): ids[mention] for source in "ab" for mention in ids}
    [edge] = result.relations
    assert (edge.subject, edge.predicate, edge.object) == (maria.id, "WORKS_AT", brelix.id)
    assert (edge.support, edge.confidence, edge.first_seen.day, edge.last_seen.day) == (2, 0.9, 1, 2)
    assert result.set_aside == {("a", "j"): "structure", ("b", "j"): "structure"}
    assert result.set_aside_relations == {("a", 1): "end_set_aside", ("b", 1): "end_set_aside"}


def named(*names, **fields):
    return [{"source": str(n), "mentions": [{"name": name, **fields}]} for n, name in enumerate(names)]


def test_a_doubtful_pair_stays_two():
    strict = Config(embedder={"backend": "none"}, matching={"join": 1.0, "review": 0.01})
    result = neo4j_er.deduplicate(named("Ines Vandermolen", "I. Vandermolen", type="Person"), strict)
    assert [{doubt.left, doubt.right} for doubt in result.pending] == [{e.id for e in result.entities}]


def test_without_times_the_later_document_wins():
    documents = named("Brelix", "Brelix", type="Organization")
    for document, motto in zip(documents, ("Longer and older", "New"), strict=True):
        document["mentions"][0] |= {"properties": {"motto": motto}, "keys": {"domain": "brelix.example"}}
    assert neo4j_er.deduplicate(documents, CONFIG).entities[0].properties == {"motto": "New"}


def test_the_callers_embedder_is_used():
    texts = []

    class Constant:
        def embed(self, batch):
            texts.extend(batch)
            return [[1.0, 0.0]] * len(batch)

    neo4j_er.deduplicate(named("Brelix", description="Makes pumps"), embedder=Constant())
    assert "Makes pumps" in texts[0]


def test_bad_documents_cost_no_other():
    bad = [{"source": "x", "mentions": [{"name": " "}]}, NOTES[1] | {"source": "a"}]
    with pytest.raises(DocumentsRefused, match=r"(?s)mentions\[0\].name.*comes again") as caught:
        neo4j_er.deduplicate([NOTES[0], *bad, *NOTES], CONFIG)
    assert pickle.loads(pickle.dumps(caught.value)).result == neo4j_er.deduplicate(NOTES, CONFIG)


def test_none_one_and_no_documents():
    assert neo4j_er.deduplicate([], CONFIG).entities == []
    assert len(neo4j_er.deduplicate(NOTES[0], CONFIG).entities) == 2
    with pytest.raises(InputError, match="iterable"):
        neo4j_er.deduplicate("notes.jsonl", CONFIG)
