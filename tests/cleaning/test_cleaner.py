import random

import pytest

from neo4j_er.cleaning import Cleaner
from neo4j_er.config import Config
from neo4j_er.documents import Document
from neo4j_er.reading import CAST_LIMIT, Link


def document(mentions, relations=()):
    triples = [dict(zip(("subject", "predicate", "object"), relation, strict=True)) for relation in relations]
    return Document(source="s", mentions=mentions, relations=triples)


def clean(mentions, relations=(), **config):
    return Cleaner(Config(**config)).clean(document(mentions, relations), 7)


def reason(name, type_=None, **config):
    return clean([{"id": "m", "name": name, "type": type_}], **config).set_aside.get("m")


@pytest.mark.parametrize(
    ("name", "type_", "expected"),
    [
        ("Person", "person", "name_is_type"),
        ("organization", "ORG", "name_is_type"),
        ("he", "Person", "stop_word"),
        ("She", "Person", "stop_word"),
        ("THEY", "PERSON", "stop_word"),
        ("We", "Organization", "stop_word"),
        ("It", None, "stop_word"),
        ("This", "Thing", "stop_word"),
        ("the", "Product", "stop_word"),
        ("他们", "Person", "stop_word"),
        ("N/A", "Product", "placeholder"),
        ("Unknown", "Person", "placeholder"),
        ("...", None, "placeholder"),
        ("\u200b", "Product", "placeholder"),
        ("Chapter 7", None, "structure"),
        ("Part IV", "Concept", "structure"),
        ("Annex C", "Document", "structure"),
        ("Fig. 3.2", "Figure", "structure"),
        ("TABLE 2b", None, "structure"),
        ("Chapter Two: The Storm", "Event", "structure"),
        ("第三章", None, "structure"),
        ("The Storm", "chapter", "structure"),
        ("Methods", "DOCUMENT_SECTION", "structure"),
    ],
)
def test_set_aside(name, type_, expected):
    assert reason(name, type_) == expected


@pytest.mark.parametrize(
    ("name", "type_"),
    [
        ("US", "Location"),
        ("US", None),
        ("WHO", "Organization"),
        ("IT", "Concept"),
        ("1984", "Book"),
        ("The Who", "Organization"),
        ("Them", "Band"),
        ("It", "Book"),
        ("He", "Chemical"),
        ("Will", "Person"),
        ("C", None),
        ("!!!", "Band"),
        ("Unknown", "Film"),
        ("Company", "Film"),
        ("Chapter 11 bankruptcy", "Concept"),
        ("Section 230", "Law"),
        ("Section 230", "statute"),
        ("Annex B", "Building"),
        ("Gate 214", None),
        ("Table Mountain", None),
        ("Part time", None),
        ("Figure skating", None),
        ("P53", "Gene"),
        ("orders", "Table"),
        ("Joan of Arc", "Figure"),
    ],
)
def test_kept(name, type_):
    assert reason(name, type_) is None


def test_what_a_mention_says_can_save_its_name():
    mentions = [
        {"name": "He", "type": "Person", "keys": {"email": "he@brelix.example"}},
        {"name": "such", "type": "Person", "properties": {"born": 1871}},
        {"name": "she", "type": "Person", "properties": {"born": 1871}},
    ]
    assert clean(mentions).set_aside == {"she": "stop_word"}


def test_the_filters_can_be_changed_and_turned_off():
    assert reason("The Narrator", "Person", junk={"names": ["the narrator"]}) == "listed_junk"
    assert reason("he", junk={"enabled": False}) is None
    assert reason("Chapter 7", "Chapter", structure={"enabled": False}) is None
    assert reason("Canto 3", structure={"patterns": [r"canto \d+"]}) == "structure"
    assert reason("Chapter 7", structure={"patterns": [r"canto \d+"]}) is None
    assert reason("Inferno", "Canto", structure={"types": ["Canto"]}) == "structure"
    assert reason("Chapter 7", "Chapter", ontology={"types": ["Chapter"]}) is None


def test_a_reading_is_tidy_and_the_mention_untouched():
    given = {
        "id": "m",
        "name": " Maria\u00a0 Oko\u00adro\n",
        "type": "PER",
        "description": "N/A",
        "context": " Maria spoke. ",
        "aliases": ["Maria Okoro", " Mia", "Mia", "she", "", "WHO"],
        "keys": {"email": ["unknown"], "orcid": [" 0000-1 "]},
        "properties": {"a": None, "b": "", "c": {"d": "null"}, "e": [], "f": 0, "g": False, "h": [1, None]},
    }
    source = document([given])
    [reading] = Cleaner(Config()).clean(source, 7).readings
    assert (reading.name, reading.type, reading.source, reading.observed_at) == (
        "Maria Okoro",
        "Person",
        "s",
        7,
    )
    assert (reading.description, reading.context, reading.aliases) == (None, "Maria spoke.", ("Mia", "WHO"))
    assert reading.keys == {"orcid": ["0000-1"]}
    assert reading.properties == {"f": 0, "g": False, "h": [1, None]}
    assert source == document([given])


def test_links_are_folded_and_go_with_an_end():
    names = [{"name": name} for name in ("Ada", "Ben", "Cy", "Chapter 1")]
    relations = [
        ("Ben", "child of", "Ada"),
        ("Ada", "is parent of", "Ben"),
        ("Cy", "married to", "Ada"),
        ("Ada", "appears in", "Chapter 1"),
        ("Ben", "likes", "Ben"),
    ]
    cleaned = clean(names, relations)
    ada, ben, cy = cleaned.readings
    assert ada.links == (
        Link("PARENT_OF", True, "Ben", "Ben", None),
        Link("SPOUSE_OF", True, "Cy", "Cy", None),
    )
    assert ben.links == (Link("PARENT_OF", False, "Ada", "Ada", None),)
    assert cy.links[0].outgoing
    assert cleaned.set_aside_relations == {3: "end_set_aside"}
    assert ada.cast == ("Ada", "Ben", "Cy")
    assert ada.cast is cy.cast


def test_a_large_document_is_bounded_whatever_its_order():
    mentions = [{"name": f"Item {number}"} for number in range(100)]
    relations = [("Item 0", "cites", mention["name"]) for mention in mentions] + [
        ("Item 0", "uses", "Item 99")
    ]
    expected = clean(mentions, relations).readings
    assert (len(expected[0].links), len(expected[0].cast)) == (64, CAST_LIMIT)
    assert expected[0].links[-1].predicate == "USES"
    random.Random(0).shuffle(relations)
    assert clean(mentions[::-1], relations).readings[::-1] == expected


ONTOLOGY = {
    "types": ["Person", "Organization", "Weapon"],
    "predicates": {"works at": [["Person", "Organization"]], "allied with": [["Person", "Organization"]]},
    "keywords": {"Weapon": ["sword", "剑"], "Vehicle": ["cart"]},
}


@pytest.mark.parametrize(
    ("type_", "description", "expected"),
    [
        ("company", None, ("Organization", None)),
        ("University", None, ("Organization", "University")),
        ("Trading Company", None, ("Organization", "TradingCompany")),
        ("Relic", "One of two swords.", ("Weapon", "Relic")),
        ("Item", "一把古剑", ("Weapon", "Item")),
        ("Outfit", "A small company that sells to people", ("Organization", "Outfit")),
        (None, "Nothing telling", (None, None)),
        ("Relic", "A swordfish", None),
        ("Relic", "A cart", None),
        ("Relic", "A gift from a company", None),
        ("Relic", "A company car", None),
        ("City", None, None),
    ],
)
def test_an_unknown_type_is_rescued_or_set_aside(type_, description, expected):
    cleaned = clean(
        [{"name": "Norvane", "type": type_, "description": description}, {"name": "Ada", "type": "Person"}],
        [("Ada", "likes", "Norvane")],
        ontology=ONTOLOGY,
    )
    if expected:
        assert (cleaned.readings[0].type, cleaned.readings[0].type_normalized_from) == expected
        assert cleaned.readings[1].links[0].type == expected[0]
    else:
        assert cleaned.set_aside == {"Norvane": "unknown_type"}


@pytest.mark.parametrize(("type_", "expected"), [("Item", "Weapon"), (None, "Weapon"), ("Person", "Person")])
def test_keywords_refine_only_generic_types(type_, expected):
    mention = {"name": "Sting", "type": type_, "description": "A Sword, carried on a cart"}
    assert clean([mention], ontology={"keywords": ONTOLOGY["keywords"]}).readings[0].type == expected


def test_a_trait_becomes_a_property():
    traits = [
        {"name": name, "type": "Personality Trait"} for name in ("brave", "Absent-minded", "vain", "shy")
    ]
    mentions = [{"name": "Ada", "type": "Person", "properties": {"personality_trait": "kind"}}, *traits]
    relations = [("Ada", "is", "brave"), ("Absent-minded", "describes", "Ada"), ("Ada", "is not", "vain")]
    cleaned = clean(mentions, relations, ontology=ONTOLOGY)
    assert cleaned.readings[0].properties == {
        "personality_trait": ["kind", "Absent-minded", "brave"],
        "not_personality_trait": ["vain"],
    }
    assert (cleaned.set_aside["brave"], cleaned.set_aside["shy"]) == ("became_property", "unknown_type")
    assert len(clean(mentions, relations).readings) == 5


def test_predicates_join_only_their_types():
    mentions = [{"name": "Ada", "type": "Person"}, {"name": "Brelix", "type": "ORG"}, {"name": "Norvane"}]
    relations = [
        ("Ada", "worked for", "Brelix"),
        ("Brelix", "employs", "Ada"),
        ("Brelix", "ally of", "Ada"),
        ("Ada", "works at", "Norvane"),
        ("Brelix", "works at", "Ada"),
        ("Ada", "likes", "Brelix"),
    ]
    assert clean(mentions, relations, ontology=ONTOLOGY).set_aside_relations == {4: "wrong_types"}
    closed = clean(mentions, relations, ontology=ONTOLOGY | {"only_listed_predicates": True})
    assert closed.set_aside_relations == {4: "wrong_types", 5: "unknown_predicate"}
