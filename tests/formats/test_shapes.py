import json

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

ADA, ACME = {"name": "Ada", "type": "Person"}, {"name": "Acme", "type": "Company"}
FACT = [(("Ada", "Person"), "works at", ("Acme", "Company"), {"since": 2021})]


def facts(document):
    named = {m["id"]: (m["name"], m.get("type")) for m in document["mentions"]}
    return [
        (named[r["subject"]], r["predicate"], named[r["object"]], r.get("properties", {}))
        for r in document.get("relations", ())
    ]


def edge(start, predicate, end, ends=("Ada", "Acme")):
    return {start: ends[0], predicate: "works at", end: ends[1], "since": 2021}


@pytest.mark.parametrize(
    "value",
    [
        {"entities": [ADA, ACME], "relationships": [edge("source", "type", "target")]},
        {
            "source": "s",
            "entities": [ADA, ACME],
            "relations": [edge("head", "relation", "tail", ("ada", "ACME"))],
        },
        {"Nodes": [ADA | {"id": 0}, ACME | {"id": 1}], "Edges": [edge("from", "label", "to", (0, 1))]},
        {
            "nodes": [{"id": "Ada", "type": "Person"}, {"id": "Acme", "type": "Company"}],
            "links": [edge("source", "type", "target")],
            "multigraph": False,
        },
        {
            "nodes": [
                {"id": "0", "label": "Person", "properties": {"name": "Ada"}},
                {"id": "1", "labels": ["Company"], "properties": {"name": "Acme"}},
            ],
            "relationships": [edge("startNodeId", "type", "endNodeId", "01")],
        },
        {
            "nodes": [
                {"id": 1, "label": "Ada", "type": "Person"},
                {"id": 2, "label": "Acme", "type": "Company"},
            ],
            "edges": [edge("src", "relation", "dst", (1, 2))],
        },
        {
            "entities": [
                {"text": "Ada", "label": "Person"},
                {"entity_name": "Acme", "entity_type": "Company"},
            ],
            "triples": [edge("subject", "predicate", "object")],
        },
        {"triples": [edge("subject", "predicate", "object", (ADA, ACME))]},
        {"documents": [{"entities": [ADA, ADA], "edges": [edge("source", "type", "target", ("Ada", ACME))]}]},
        [edge("head", "relation", "tail") | {"head_type": "Person", "tail_type": "Company"}],
        [{"source": "s"} | row for row in (ADA, edge("subject", "predicate", "object"), ACME)],
    ],
)
@pytest.mark.parametrize("indent", [None, 2])
def test_shapes_give_the_same_fact(load, value, indent):
    (document,) = load(json.dumps(value, indent=indent))
    assert facts(document) == FACT and len(document["mentions"]) == 2


@pytest.mark.parametrize(
    "text", ['["Ada", "born in", 1815]\n', '[["Ada", "born in", 1815]]', '[\n["Ada", "born in", 1815]\n]']
)
def test_a_triple_may_be_a_list(load, text):
    assert facts(*load(text)) == [(("Ada", None), "born in", ("1815", None), {})]


def test_a_langchain_dump_keeps_its_chunk_as_source_and_context(load):
    chunk = {"page_content": "It rained. Ada wrote.", "metadata": {"source": "a.txt"}}
    (document,) = load({"nodes": [{"id": "Ada", "type": "Person"}], "relationships": [], "source": chunk})
    assert document["source"].startswith("a.txt#") and document["mentions"][0]["context"] == "Ada wrote."


def test_namesakes_of_two_types_stay_two(load):
    person, place = ({"name": "Jordan", "type": type} for type in ("Person", "Country"))
    (document,) = load(
        {"entities": [person], "edges": [{"source": person, "type": "visited", "target": place}]}
    )
    assert facts(document) == [(("Jordan", "Person"), "visited", ("Jordan", "Country"), {})]


def test_what_an_end_says_of_a_listed_entity_is_kept(load):
    (document,) = load({"entities": [ADA], "edges": [{"source": ADA | {"age": 36}, "target": "Acme"}]})
    assert document["mentions"][0]["properties"] == {"age": 36}
    assert facts(document)[0][1] == "related to"


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ({"nodes": [ADA | {"id": "n1"}], "edges": [edge("from", "type", "to", ("n1", "n7"))]}, "'n7'"),
        ({"nodes": [ADA], "edges": [edge("from", "type", "to", (0, 1))]}, "no entity's id"),
        ({"nodes": [ADA, ADA | {"type": "Language"}], "edges": [edge("from", "type", "to")]}, "several"),
        ({"nodes": [ADA, {"id": "b", "name": None}]}, "'b' has no name"),
        ({"nodes": [{"id": "n1", "shown": "Ada"}]}, "--column name=KEY"),
        ({"nodes": [{"id": "ada", "label": "Ada King"}]}, "--column name=label"),
        ({"nodes": [ADA | {"id": 1}, ACME | {"id": 1}]}, "id of an earlier mention"),
        ({"nodes": [ADA], "edges": [{"who": "Ada", "whom": "Acme"}]}, "relations[0]: the subject is missing"),
        ({"nodes": [ADA], "edges": {"a": "b"}}, "should be a list"),
        (
            {"nodes": [ADA], "claims": ["x"]},
            "'claims' has no place in a document; leave it out with --ignore",
        ),
        ({"nodes": [ADA | {"age": 1, "properties": {"age": 2}}]}, "keep one"),
        ({"mentions": [ADA]}, "source: is required"),
        ({"source": "s", "mentions": [ADA], "observed_at": 2026}, "is not a date"),
        ({"company": "Acme"}, "--column FIELD=KEY"),
        ('{"name": "Ada", "name": "Bo"}', "the key 'name' twice"),
    ],
)
def test_what_is_unclear_is_refused_with_its_line(load, value, cause):
    (problem,) = load(value)
    assert problem.startswith("f, line 1") and cause in problem


def test_keys_can_be_mapped_and_ignored(load):
    value = {"ref": "s", "model": "x", "nodes": [{"id": "ada", "label": "Ada King", "vector": [1]}]}
    (document,) = load(value, columns={"name": "label", "source": "ref"}, ignore=["model", "vector"])
    assert document == {"source": "s", "mentions": [{"id": "ada", "name": "Ada King"}]}


def test_a_code_fence_is_passed_over(load):
    assert load(f"```json\n{json.dumps({'entities': [ADA]}, indent=1)}\n```\n") == load({"entities": [ADA]})


KEYS = "source name id type label nodes edges mentions subject predicate object target properties keys text"
ANY = st.recursive(
    st.sampled_from([None, True, 0, 1.5, float("nan"), "", " ", "Ada", "n1", "\ud800"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(st.sampled_from([*KEYS.split(), "observed_at", "\ud800"]), inner, max_size=5)
    ),
    max_leaves=12,
)


@settings(max_examples=300, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(node=ANY, end=ANY, more=ANY)
def test_any_value_gives_a_document_or_a_message(load, node, end, more):
    more = more if isinstance(more, dict) else {}
    row = {"subject": "Ada", "predicate": "knows", "object": end}
    for value in (
        ADA | more,
        row | more,
        {"nodes": [ADA | more, node], "edges": [row]},
        {"nodes": [ADA]} | more,
    ):
        assert load(value)


@pytest.mark.parametrize("end", ["Zoe\u0308 Lund", "Zoë\xa0Lund", "zoë  lund"])
def test_an_end_finds_its_entity_however_it_was_typed(load, end):
    (found,) = load({"source": "a", "entities": ["Zoë Lund", "Acme"], "relations": [[end, "owns", "Acme"]]})
    assert ([m["name"] for m in found["mentions"]], found["relations"][0]["subject"]) == (
        ["Zoë Lund", "Acme"],
        "Zoë Lund",
    )
