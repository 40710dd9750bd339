import json

import pytest

from neo4j_er import IngestError
from neo4j_er.documents import MAX_MENTIONS, MAX_NAME, MAX_NESTING, MAX_TEXT
from tests.building import document, firm, person
from tests.inspecting import assert_sound, picture


def nested(depth):
    value = 1
    for _ in range(depth):
        value = {"in": value}
    return value


def circular():
    value = []
    value.append(value)
    return value


def bad(*mentions, **fields):
    return document("bad", *mentions, **fields)


def having(**fields):
    return bad(firm("Brelix", **fields))


def related(**fields):
    return {**having(), "relations": [{"subject": "m0", "predicate": "owns", "object": "m0", **fields}]}


REFUSED = {
    "blank name": (bad(firm(" \t")), "mentions[0].name: is blank"),
    "bare text": ({"source": "bad", "mentions": ["Brelix"]}, "mentions[0]: should be a dict of fields"),
    "duplicate ids": (bad(firm("Brelix"), firm("Quorvane", id="m0")), "mentions[1].id: 'm0' is the id of"),
    "missing mention": (related(object="m9"), "relations[0].object: 'm9' is no mention's id"),
    "NaN confidence": (having(confidence=float("nan")), "mentions[0].confidence"),
    "NaN property": (having(properties={"x": [float("nan")]}), "mentions[0].properties: holds nan"),
    "infinity on an edge": (related(properties={"x": float("inf")}), "relations[0].properties: holds inf"),
    "surrogate name": (bad(firm("Bre\ud800")), "mentions[0].name: holds a lone surrogate"),
    "surrogate alias": (having(aliases=["\ud800"]), "surrogate"),
    "surrogate value": (having(properties={"x": {"y": "\ud800"}}), "surrogate"),
    "surrogate key": (having(properties={"\ud800": 1}), "surrogate"),
    "surrogate url": (bad(url="\ud800"), "url: holds a lone surrogate"),
    "long name": (bad(firm("x" * (MAX_NAME + 1))), "mentions[0].name: String should have at most"),
    "long context": (having(context="x" * 100 * MAX_TEXT), "mentions[0].context: String should have at most"),
    "many mentions": (
        {"source": "bad", "mentions": [firm("x")] * 50 * MAX_MENTIONS},
        "mentions: List should",
    ),
    "deep nesting": (having(properties=nested(100 * MAX_NESTING)), "nested more than"),
    "circular value": (having(properties={"x": circular()}), "nested more than"),
    "huge number": (having(properties={"x": 10**5000}), "mentions[0].properties"),
    "bad time": (bad(observed_at="soon"), "observed_at"),
}


@pytest.mark.parametrize("case", REFUSED)
def test_a_bad_document_is_named_and_costs_no_other(plain, case):
    refused, cause = REFUSED[case]
    with pytest.raises(IngestError) as caught:
        plain.ingest([document("before", firm("Quorvane")), refused, document("after", firm("Tamberlow"))])
    (problem,) = caught.value.problems
    assert problem.startswith("document 2, source 'bad': ")
    assert cause in problem
    assert len(problem.encode()) < 300
    assert caught.value.report.documents == plain.stats().sources == plain.stats().entities == 2


ODD = [
    *("Mention", "Entity", "Tombstone", "ErTenant", "ErKey", "SetAside", "Source", "Verdict"),
    *("SAME_AS", "same as", "MERGED_INTO", "EXTRACTED_FROM", "MENTIONED_IN", "ASSERTS"),
    *("name", "type", "aliases", "status", "support", "er_id", "er_tenant", "er_predicate"),
    *(
        "a\0b",
        "\0",
        "a`b",
        "`) DETACH DELETE n //",
        "\\u0060",
        "$tenant",
        'a/b AND (c~ OR "d*',
        "😀" * MAX_NAME,
    ),
]


@pytest.mark.parametrize("text", ODD, ids=lambda text: ascii(text[:24]))
def test_odd_text_is_data_in_every_field_and_verb(plain, text):
    properties = {text: {"deep": [1, {text: None}], "mixed": [1, "a"], "big": 2**70}, "plain": text}
    odd = {"id": text, "name": f"Brelix {text}"[:MAX_NAME], "type": text, "aliases": [text], "context": text}
    said = {
        "source": text,
        "mentions": [
            {**odd, "keys": {text: text}, "properties": properties},
            person("Odile Farrant", id="o"),
            firm("Quorvane", id="q"),
        ],
        "relations": [{"subject": "q", "predicate": text, "object": "o", "properties": properties}],
    }
    found = plain.ingest([said]).entities
    id, before = found[text, text], picture(plain)
    (stored,) = plain.cypher(
        "MATCH (:Entity {er_id: $id})-[:EXTRACTED_FROM]->(m) RETURN properties(m) AS m", id=id
    )
    assert (stored["m"]["type"], json.loads(stored["m"]["properties"])) == (text, properties)
    stats = plain.stats()
    assert (stats.entities, stats.mentions, stats.tombstones, stats.pending, stats.verdicts) == (
        3,
        3,
        0,
        0,
        0,
    )
    assert len(plain.show(found[text, "o"]).facts) == 1
    plain.find(text, text)
    plain.split(plain.merge(id, found[text, "q"], actor=text, note=text).id)
    plain.dream(all=True)
    plain.rebuild()
    assert picture(plain) == before
    assert_sound(plain)
    assert plain.forget(prefix=text).sources == 1
    assert_sound(plain)
