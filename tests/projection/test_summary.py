import random

from hypothesis import given, settings
from hypothesis import strategies as st

from neo4j_er.config import Config
from neo4j_er.projection import EdgeSummary, Summary, edges_of, project
from neo4j_er.reading import Reading

NAMES = st.sampled_from(
    ["Ada Hale", "Ada Hael", "ADA HALE", "A. Hale", "Ada", "Mrs", "the old woman", "艾达"]
)
FIELDS = st.sampled_from("abc")
VALUES = st.recursive(
    st.sampled_from([0, 1, 1.0, True, "1", "[]", 2**70, None]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(FIELDS, inner),
    max_leaves=5,
)
CONFIDENCES = st.sampled_from([None, 0.0, -0.0, 0.5, 1, 1.0])
TIMES = st.integers(0, 2)
READINGS = st.builds(
    Reading,
    name=NAMES,
    source=FIELDS,
    observed_at=TIMES,
    type=st.sampled_from([None, "Person", "Author", "Thing"]),
    type_normalized_from=st.sampled_from([None, "Item", "Thing"]),
    description=st.sampled_from([None, "A poet", "A great poet", "A judge"]),
    confidence=CONFIDENCES,
    aliases=st.lists(NAMES, max_size=2).map(tuple),
    keys=st.dictionaries(FIELDS, st.lists(FIELDS, min_size=1, max_size=2), max_size=2),
    properties=st.dictionaries(FIELDS, VALUES),
    canonical_name=st.none() | NAMES,
    borderline=st.booleans(),
    renames=st.sampled_from([False] * 7 + [True]),
    dropped_aliases=st.sampled_from([()] * 7 + [("Ada",)]),
)
ASSERTIONS = st.tuples(TIMES, CONFIDENCES, st.dictionaries(FIELDS, VALUES))


def folded(parts, rng):
    """Absorbed in a random order and grouping, stored and read back on the way."""
    while len(parts) > 1:
        part, other = (parts.pop(rng.randrange(len(parts))) for _ in range(2))
        part.absorb(other)
        parts.append(type(part).decode(part.encode()) if rng.random() < 2 / (len(parts) + 4) else part)
    return parts[0]


@settings(derandomize=True, deadline=None)
@given(st.lists(READINGS, min_size=1, max_size=6))
def test_order_and_grouping_change_nothing(readings):
    one, other = (folded(list(map(Summary.of, readings)), random.Random(seed)) for seed in (1, 2))
    assert one.encode() == other.encode()
    assert one.count == len(readings)
    assert project(one, Config()) == project(other, Config())


@settings(derandomize=True, deadline=None, max_examples=50)
@given(READINGS, READINGS)
def test_what_was_absorbed_is_not_shared(first, second):
    whole, part = Summary(), Summary.of(first)
    before = part.encode()
    whole.absorb(part)
    whole.absorb(Summary.of(second))
    assert part.encode() == before
    part.absorb(Summary.of(second))
    assert Summary.of(first).encode() == before


def crowd(size):
    rng = random.Random(0)
    for _ in range(size):
        word = f"w{rng.randrange(10**6):06}"
        yield Reading(
            name=f"n{rng.randrange(400):03}",
            observed_at=rng.randrange(10),
            description=word * 30,
            aliases=(word,),
            keys={"id": [word]},
            properties={"one": word, "many": [word], "map": {word: 1}},
        )


def test_a_crowd_is_bounded_and_still_ignores_order():
    one, other, smaller = (
        folded(list(map(Summary.of, crowd(size))), random.Random(seed))
        for size, seed in ((2400, 1), (2400, 2), (1200, 3))
    )
    assert one.encode() == other.encode()
    assert len(one.encode()) < 1.01 * len(smaller.encode())


@settings(derandomize=True, deadline=None)
@given(st.lists(ASSERTIONS, min_size=1, max_size=6))
def test_an_edge_ignores_order(assertions):
    one, other = (folded([EdgeSummary.of(*a) for a in assertions], random.Random(seed)) for seed in (1, 2))
    assert one.encode() == other.encode()


def test_what_an_edge_says():
    edge = EdgeSummary.of(5, 0.4, {"since": 2020, "role": "cook", "weight": 80})
    edge.absorb(EdgeSummary.of(9, None, {"since": 2021, "role": None, "note": "", "er_id": {"a": 1}}))
    edge.absorb(EdgeSummary.of(2, 0.7, {"since": 1999}))
    assert (edge.support, edge.first_seen, edge.last_seen, edge.confidence) == (3, 2, 9, 0.7)
    assert edge.extras() == {
        "since": 2021,
        "role": "cook",
        "property_weight": 80,
        "property_er_id": '{"a":1}',
    }
    assert EdgeSummary.of(1, None, {}).confidence == 1.0


def test_edges_of():
    config, both = Config(), Config(predicates={"both_directions": True})
    assert edges_of("b", "works at", "a", config) == [("b", "WORKS_AT", "a")]
    assert edges_of("b", "spouse_of", "a", config) == [("a", "SPOUSE_OF", "b")]
    assert edges_of("b", "child_of", "a", config) == [("a", "PARENT_OF", "b")]
    assert edges_of("b", "child_of", "a", both) == [("a", "PARENT_OF", "b"), ("b", "CHILD_OF", "a")]
    assert edges_of("a", "likes", "a", config) == []
