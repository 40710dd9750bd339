"""What users set on derived edges."""

import datetime

import pytest

from neo4j_er import Config, Resolver, deduplicate
from tests.building import NO_VECTORS, document, firm, person
from tests.inspecting import assert_sound, edges, ingest, picture, traces

ODILE = person("Odile Farrant", keys={"email": "odile@brelix.example"})
FIXED = {"support", "confidence", "weight", "first_seen", "last_seen"}


def job(source, name, predicate="works at", **properties):
    said = document(source, firm(name, keys={"url": f"{name}.example"}), ODILE, relations=[(1, predicate, 0)])
    said["relations"][0]["properties"] = properties
    return said


def annotate(er, entity, **values):
    er.cypher(
        "MATCH (:Entity {er_id: $id})-[r]-() WHERE r.support IS NOT NULL SET r += $values",
        id=entity,
        values=values,
    )


def values(er, entity, type="WORKS_AT"):
    found = (fields for a, _, b, fields in edges(er, type) if entity in (a, b))
    return [{name: value for name, value in fields.items() if name not in FIXED} for fields in found]


@pytest.mark.parametrize(("predicate", "type"), [("works at", "WORKS_AT"), ("married to", "SPOUSE_OF")])
def test_they_move_with_a_merge_and_come_back(plain, predicate, type):
    a, b = ingest(plain, job("a", "Brelix", predicate), job("b", "Quorvane", predicate))
    day = datetime.date(2020, 2, 29)
    annotate(plain, a, checked="a")
    annotate(plain, b, checked="b", on=day)
    before, event = picture(plain), plain.merge(a, b)
    assert values(plain, a, type) == [{"checked": "a", "on": day}]
    assert values(plain, a, "ER_SHELVED") == [{"checked": "b"}]
    assert_sound(plain)
    plain.split(event.id)
    assert picture(plain) == before


def test_they_go_home_as_the_user_last_left_them(plain):
    a, b = ingest(plain, job("a", "Brelix"), job("b", "Quorvane"))
    annotate(plain, b, tier=1, owner="ana")
    event = plain.merge(a, b)
    annotate(plain, a, tier=2, owner=None, later=True)
    ingest(plain, job("a2", "Brelix"))
    plain.split(event.id)
    assert (values(plain, a), values(plain, b)) == ([{"later": True}], [{"tier": 2}])


def test_those_of_an_edge_between_the_two_return_with_it(plain):
    ids = plain.ingest([document("a", firm("Brelix"), firm("Quorvane"), relations=[(0, "supplies", 1)])])
    annotate(plain, ids.entities["a", "m0"], tier=1)
    before = picture(plain)
    plain.split(plain.merge(*ids.entities.values()).id)
    assert picture(plain) == before


def test_they_follow_the_mention_that_made_the_edge(plain):
    a, _ = ingest(plain, document("a", firm("Brelix", keys={"url": "Brelix.example"})), job("b", "Brelix"))
    annotate(plain, a, tier=1)
    taken = plain.split(a, sources=["b"]).entity
    assert (values(plain, a, None), values(plain, taken)) == ([], [{"tier": 1}])
    assert_sound(plain)


def test_they_outlast_a_replaced_source_and_wait_for_the_relation_to_be_said_again(plain):
    said = job("a", "Brelix")
    (a,) = ingest(plain, said | {"mentions": [*said["mentions"], firm("Wexmoor", id="m2")]})
    annotate(plain, a, tier=1)
    ingest(plain, said, replace=True)
    assert values(plain, a) == [{"tier": 1}]
    ingest(plain, said | {"relations": []}, replace=True)
    assert (values(plain, a), values(plain, a, "ER_SHELVED")) == ([], [{"tier": 1}])
    assert_sound(plain)
    ingest(plain, job("b", "Brelix"))
    assert (values(plain, a), values(plain, a, "ER_SHELVED")) == ([{"tier": 1}], [])


def test_they_win_over_a_sources_value(plain):
    (a,) = ingest(plain, job("a", "Brelix", since=2019))
    annotate(plain, a, since=2001, role="chair")
    assert_sound(plain)
    ingest(plain, job("b", "Brelix", since=2020, role="chair"), job("c", "Brelix", desk=4))
    assert values(plain, a) == [{"since": 2001, "role": "chair", "desk": 4}]
    plain.forget(source="b")
    assert values(plain, a) == [{"since": 2001, "role": "chair", "desk": 4}]
    assert_sound(plain)


@pytest.mark.parametrize(
    ("predicates", "type"), [({"synonyms": {"SERVES": ["works at"]}}, "SERVES"), ({"limit": 1}, "RELATED_TO")]
)
def test_they_outlast_a_rebuild_that_gives_the_edge_another_type(plain, driver, tenant, predicates, type):
    plain.ingest([document("first", firm("Wexmoor"), firm("Tamberlow"), relations=[(0, "supplies", 1)])])
    (a,) = ingest(plain, job("a", "Brelix"))
    annotate(plain, a, tier=1)
    er = Resolver(driver, tenant, Config(embedder={"backend": "none"}, predicates=predicates))
    er.rebuild()
    assert [found["tier"] for found in values(er, a, type)] == [1]
    assert_sound(er)


def test_forget_takes_them_with_the_edge(plain):
    a, _ = ingest(plain, job("a", "Brelix", "zqlikes"), job("b", "Brelix") | {"relations": []})
    annotate(plain, a, note="zqnote")
    plain.forget(source="a")
    assert traces(plain, "zq") == []


@pytest.mark.parametrize("nothing", ["N/A", " unknown ", "", None, [], ["n/a"], {"year": "N/A"}])
def test_a_placeholder_does_not_overwrite_a_value(plain, nothing):
    said = [job("a", "Brelix", since=2019), job("b", "Brelix", since=nothing)]
    a, _ = ingest(plain, *said)
    assert values(plain, a) == [{"since": 2019}]
    assert [edge.properties for edge in deduplicate(said, NO_VECTORS).relations] == [{"since": 2019}]
    assert_sound(plain)
