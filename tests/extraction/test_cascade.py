import pytest

from neo4j_er.documents import Mention, Relation
from neo4j_er.errors import InputError
from neo4j_er.extraction import Cascade, Extraction, Wanted

TEXT = "Maria joined Brelix. It rained. Then Norvane called."
WANTED = Wanted(("Person", "Organization"))


class Tier:
    """An extractor such as a user might write: it knows some names, and remembers what it was asked."""

    def __init__(self, *known, unable=None, relations=()):
        self.known, self.unable, self.relations, self.asked = known, unable, list(relations), []

    def extract(self, text, wanted):
        self.asked.append((text, wanted))
        found = [Mention(name=n, type=t, confidence=c) for n, t, c in self.known if n in text]
        return Extraction(found, self.relations, self.unable or Wanted(()))


def typed(found):
    return {(mention.name, mention.type) for mention in found.mentions}


def test_a_sure_tier_spares_the_next():
    dear = Tier(("Norvane", "Organization", 1))
    found = Cascade(Tier(("Maria", "Person", None), ("Brelix", "Organization", 0.7)), dear).extract(
        TEXT, WANTED
    )
    assert typed(found) == {("Maria", "Person"), ("Brelix", "Organization")}
    assert dear.asked == []


@pytest.mark.parametrize("doubt", [("Norvane", "Person", 0.6), ("Norvane", None, None)])
def test_only_the_doubtful_sentence_is_passed_on(doubt):
    dear = Tier(("Norvane", "Organization", 0.9))
    found = Cascade(Tier(("Maria", "Person", 0.9), doubt), dear).extract(TEXT, WANTED)
    assert dear.asked == [("Then Norvane called.", WANTED)]
    assert typed(found) == {("Maria", "Person"), ("Norvane", "Organization")}


def test_a_doubt_stays_only_if_the_last_tier_shares_it():
    doubter = Tier(("Then", "Person", 0.5))
    assert typed(Cascade(doubter, Tier()).extract(TEXT, WANTED)) == set()
    assert typed(Cascade(doubter, doubter).extract(TEXT, WANTED)) == {("Then", "Person")}


def test_a_type_beyond_a_tier_sends_on_the_whole_text_for_that_type():
    dear = Tier(("Brelix", "Organization", 0.9), ("Maria", "Organization", 0.9))
    cheap = Tier(("Maria", "Person", 0.9), unable=Wanted(("Organization",)))
    found = Cascade(cheap, dear).extract(TEXT, WANTED)
    assert dear.asked == [(TEXT, Wanted(("Organization",)))]
    assert typed(found) == {("Maria", "Person"), ("Brelix", "Organization")}
    assert found.unable == Wanted(())


def test_wanted_relations_send_on_sentences_with_two_mentions():
    names = [("Maria", "Person", 1), ("Brelix", "Organization", 1), ("Norvane", "Organization", 1)]
    cheap = Tier(*names, unable=Wanted((), ("WORKS_AT",)))
    dear = Tier(relations=[Relation(subject="Maria", predicate="WORKS_AT", object="Brelix")])
    found = Cascade(cheap, cheap, dear).extract(TEXT, Wanted(WANTED.types, ("WORKS_AT",)))
    assert [text for text, _ in dear.asked] == ["Maria joined Brelix."]
    assert found.relations == dear.relations


def test_needs_a_tier():
    with pytest.raises(InputError):
        Cascade()
