import pytest

from neo4j_er.config import Config
from neo4j_er.projection import CORE_FIELDS, Summary, other_values, project
from neo4j_er.reading import Reading


def summary(*mentions):
    whole = Summary()
    for fields in mentions:
        whole.absorb(Summary.of(Reading(**{"name": "Brelix"} | fields)))
    return whole


def entity(*mentions):
    return project(summary(*mentions), Config())


@pytest.mark.parametrize(
    ("type_", "names"),
    [
        ("Person", "Maria Okoro|Maria|Maria|Okoro|M. Okoro|Dr. Okoro"),
        ("Person", "Maria Okoro|Dr. Maria Okoro|MARIA OKORO|Okoro, Maria|maria okoro"),
        ("Person", "Robert Hale|Bob Hale|Bob Hale"),
        ("Person", "Jonathan Smith|Jonathan Smiith"),
        ("Person", "Ines Vandermolen|Ines Vandermolen|Ines B. Vandermollen"),
        ("Person", "José Núñez|Jose Nunez|Jose Nunez"),
        ("Person", "Andrei|the young prince|the young prince|Prince"),
        ("Person", "Ann Reyes|Reyes|Ohio Senator Ann Reyes"),
        ("Person", "Otto Brandt|Brandt|The Lion of Westphalia"),
        ("Person", "Martin Luther King Jr.|Martin Luther King|King"),
        ("Organization", "International Business Machines|IBM|IBM|IBM"),
        ("Organization", "Brelix Corporation|Brelix|BRELIX|Brelix Corp"),
        ("Organization", "Brelix|Brelix Corporaton"),
        ("Organization", "Microsoft|Micorsoft|Micorsoft"),
        ("Organization", "Drexel University|Dept. of Physics, Drexel University, Philadelphia, USA"),
        ("Organization", "Brelix|the Danish pump maker|the pump maker|pump making giant"),
        ("Organization", "The Hague Pump Works|Hague Pump"),
        ("Method", "large language model|LLM|LLM"),
        ("Location", "Paris, Texas|Paris"),
        ("Location", "Тегеран|Тегеране|Тегеране"),
        ("Product", "PostgreSQL|Postgres|Postgres|Postgres"),
    ],
)
def test_the_first_is_the_name(type_, names):
    spellings = names.split("|")
    assert entity(*({"name": name, "type": type_} for name in spellings)).name == spellings[0]


def test_aliases_descriptors_and_titles():
    said = entity(
        {"name": "Andrei Bolkonsky", "type": "Person", "aliases": ("Mr", "Count", "Andryusha")},
        {"name": "the young prince"},
        {"name": "Prince Andrei"},
    )
    assert (said.aliases, said.descriptors) == (["Andryusha", "Prince Andrei"], ["the young prince"])
    assert entity({"name": "the young prince"}).name == "the young prince"


def test_what_is_a_title_or_a_phrase_depends_on_the_thing():
    band = entity({"name": "Queen Live", "type": "Band", "aliases": ("Queen", "the rockers", "The Queens")})
    assert (band.aliases, band.descriptors) == (["Queen", "The Queens"], ["the rockers"])
    assert entity({"name": "new york times", "aliases": ("the times",)}).aliases == ["the times"]


def test_the_canonical_name_is_the_commonest():
    said = entity({"name": "Brelix Group"}, {"name": "BRELIX", "canonical_name": "Brelix"}, {})
    assert (said.name, said.canonical_name) == ("Brelix Group", "Brelix")


def test_corrections_last():
    renames = [{"name": name, "renames": True, "observed_at": at} for name, at in (("Zed", 1), ("BX", 2))]
    dropping = {"name": "Brelix Holding Company", "dropped_aliases": ("Brelix Widgets", "Brel")}
    later = [{"name": "Brelix Widgets", "observed_at": 9}, {"aliases": ("BREL", "Brx")}]
    renamed, pruned = entity(*renames, dropping, *later), entity(dropping, *later)
    assert (renamed.name, renamed.aliases) == ("BX", ["Brelix", "Brx"])
    assert (pruned.name, pruned.aliases) == ("Brelix", ["Brx"])
    assert entity(dropping).name == "Brelix Holding Company"
    assert entity(renames[0]).canonical_name == "Zed"


@pytest.mark.parametrize(
    ("votes", "expected"),
    [
        ([("Thing", 1.0), ("Thing", 1.0), ("Product", 0.2)], "Product"),
        ([("Product", 0.6), ("Product", 0.6), ("Software", 0.9)], "Software"),
        ([("Product", None), ("Product", None), ("Software", None)], "Product"),
        ([("Thing", 0.5), (None, 1.0)], "Thing"),
        ([(None, None)], None),
    ],
)
def test_type(votes, expected):
    assert entity(*({"type": type_, "confidence": sure} for type_, sure in votes)).type == expected


def test_a_refined_type_says_so_until_a_mention_states_it():
    refined = {"type": "Weapon", "type_normalized_from": "Item"}
    assert entity(refined, {"type": "Item"}).type_normalized_from == "Item"
    assert entity(refined, {"type": "Weapon"}).type_normalized_from is None


@pytest.mark.parametrize(
    ("confidences", "borderline", "expected"),
    [
        ([None], False, 1.0),
        ([0.4, None, 0.8], False, 0.8),
        ([0.0], False, 0.0),
        ([0.8, 0.3], True, 0.75),
        ([0.12], True, 0.1),
        ([0.05], True, 0.05),
    ],
)
def test_confidence(confidences, borderline, expected):
    assert entity(*({"confidence": c, "borderline": borderline} for c in confidences)).confidence == expected


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["A maker of pumps", "A Danish maker of water pumps."], "A Danish maker of water pumps."),
        (["Makes pumps", "Founded in Aarhus"], "Founded in Aarhus\nMakes pumps"),
        (["丹麦的水泵制造商", "水泵制造商"], "丹麦的水泵制造商"),
        (["x" * 9000, "Short"], "x" * 8000),
    ],
)
def test_descriptions(texts, expected):
    assert entity(*({"description": text} for text in texts)).description == expected


def test_many_descriptions_fill_the_room_and_no_more():
    texts = [" ".join(f"w{number}x{word}" for word in range(20)) for number in range(300)]
    assert 7800 < len(entity(*({"description": text} for text in texts)).description) <= 8000


def test_keys_and_lists_unite_and_maps_merge():
    first = {"tags": ["b", "a", "b"], "site": {"city": "Aarhus", "zip": 8000}, "point": [56.1, 10.2]}
    second = {"tags": ["c", "a"], "site": {"city": "Odense"}, "point": [55.4, 10.4]}
    whole = summary(
        {"keys": {"vat": ["2"]}, "properties": first, "observed_at": 1, "source": "old"},
        {"keys": {"vat": ["1", "2"]}, "properties": second, "observed_at": 2, "source": "new"},
    )
    said = project(whole, Config())
    assert said.keys == {"vat": ["1", "2"]}
    assert said.properties == second | {"tags": ["b", "a", "b", "c"], "site": {"city": "Odense", "zip": 8000}}
    assert other_values(whole) == {"point": [([56.1, 10.2], "old")], "site.city": [("Aarhus", "old")]}


@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        (("Rome", 2, 0.1), ("Lisbon", 1, 0.9)),
        (("Rome", 1, 0.9), ("Lisbon", 1, 0.8)),
        (("Lisbon", 1, 0.9), ("Rome", 1, 0.9)),
        (("Rome", 2, 0.9), ({"city": "Lisbon"}, 1, 0.9)),
        (("[]", 2, 0.9), (["Lisbon"], 1, 0.9)),
    ],
)
def test_latest_then_most_confident_then_fullest(winner, loser):
    mentions = [
        {"properties": {"office": v}, "observed_at": at, "confidence": c} for v, at, c in (winner, loser)
    ]
    assert entity(*mentions).properties == {"office": winner[0]}
    assert other_values(summary(*mentions)) == {"office": [(loser[0], "")]}


@pytest.mark.parametrize(
    ("value", "stored"),
    [
        (["a", "b"], ["a", "b"]),
        (2**63 - 1, 2**63 - 1),
        (2**63, str(2**63)),
        ([2**63], f"[{2**63}]"),
        ({"b": 1, "a": [2]}, '{"a":[2],"b":1}'),
        ([1, "a"], '[1,"a"]'),
        ([1, True], "[1,true]"),
        ([1, None], "[1,null]"),
        ([[1]], "[[1]]"),
    ],
)
def test_values_are_storable(value, stored):
    assert entity({"properties": {"x": value}}).extras() == {"x": stored}


def test_no_name_collides():
    properties = {
        "name": 1,
        "property_name": 2,
        "er_id": 3,
        "a\0b": 4,
        "ab\0": 5,
        "vat": "other",
        "email": "e",
    }
    said = entity({"properties": properties, "keys": {"vat": ["7"], "email": ["e"]}})
    assert said.extras() == {
        "email": ["e"],
        "vat": ["7"],
        "property_vat": "other",
        "property_name": 2,
        "property_property_name": 1,
        "property_er_id": 3,
        "property_ab": 4,
        "property_property_ab": 5,
    }
    assert tuple(said.core()) == CORE_FIELDS


@pytest.mark.parametrize(
    ("type_", "label"),
    [
        ("Person", "Person"),
        ("legal concept", "LegalConcept"),
        ("人物", "人物"),
        ("A`) DETACH\\u0060\0", "ADETACHU0060"),
        ("Mention", "ExtractedMention"),
        ("merge_event", "ExtractedMergeEvent"),
        ("ErKey", "ExtractedErKey"),
        ("Error", "Error"),
        ("```", None),
        (None, None),
    ],
)
def test_label(type_, label):
    assert entity({"type": type_}).label == label
