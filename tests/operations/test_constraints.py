"""Jobs of many steps, one of which a user's uniqueness constraint forbids."""

import uuid

import pytest

from neo4j_er import Conflict
from neo4j_er.operations.constraints import Guard
from neo4j_er.store import entities
from tests.building import document, person
from tests.inspecting import assert_sound, ingest, on, queue
from tests.operations.test_dream import copies, ingrid


@pytest.fixture
def unique(plain):
    """The name of a property that no other test uses, and a call that makes it unique under a label."""
    name = f"u{uuid.uuid4().hex}"
    yield (
        name,
        lambda label: plain.cypher(f"CREATE CONSTRAINT {name} FOR (n:{label}) REQUIRE n.{name} IS UNIQUE"),
    )
    plain.cypher(f"DROP CONSTRAINT {name} IF EXISTS")


@pytest.fixture
def pairs(plain, wary, unique):
    """Three queued pairs. Merged, the second would have the label and the value of another node."""
    (name, constrain), ids = unique, copies(wary, 3, 2)
    (other,) = ingest(plain, document("other", person("Odile Farrant")))
    constrain(name)
    on(plain, ids[1], f"SET e.{name} = 1")
    on(plain, ids[4], f"SET e:{name}")
    on(plain, other, f"SET e:{name}, e.{name} = 1")
    return list(zip(ids[:3], ids[3:], strict=True))


def are_one(er, pairs):
    return [er.show(a).id == er.show(b).id for a, b in pairs]


def test_a_dream_skips_the_merge_reports_it_and_leaves_it_in_the_queue(plain, pairs, unique):
    for run in (plain.dream(dry_run=True), plain.dream()):
        (refusal,) = run.refused
        assert len(run.merged) == 2
        assert all(word in refusal for word in (*pairs[1], "constraint", unique[0]))
    assert (are_one(plain, pairs), queue(plain)) == ([True, False, True], {frozenset(pairs[1])})
    assert plain.dream(all=True).refused == []
    assert_sound(plain)


def test_other_answers_in_bulk_are_carried_out(plain, pairs):
    outcome = plain.answer([(a, b, True) for a, b in pairs])
    assert (len(outcome.verdicts), len(outcome.refused), are_one(plain, pairs)) == (2, 1, [True, False, True])
    assert_sound(plain)


def test_other_answers_in_cypher_are_carried_out(plain, pairs):
    plain.cypher("MATCH (:Entity {er_tenant: $tenant})-[s:SAME_AS]->() SET s.status = 'accepted'")
    run = plain.dream()
    assert (run.answered, are_one(plain, pairs)) == (2, [True, False, True])
    assert run.refused[0].startswith("accept")
    assert_sound(plain)


def test_undo_takes_the_other_merges_back(plain, wary, unique):
    (name, constrain), ids = unique, copies(wary, 2, 2)
    for id in (ids[0], ids[2]):
        on(plain, id, f"SET e:{name}, e.{name} = 1")
    run = plain.dream()
    constrain(name)
    undone = plain.undo(run.id)
    assert (len(undone.detached), len(undone.refused)) == (1, 1)
    assert are_one(plain, [ids[::2], ids[1::2]]) == [True, False]
    assert_sound(plain)


def test_a_dream_leaves_a_mention_that_cannot_be_an_entity_of_its_own(plain, unique):
    name, constrain = unique
    constrain("Person")
    said = {"old": ingrid("1970-03-14"), "bare": ingrid(), "young": ingrid("1991-08-22")}
    said["bare"]["properties"] = {name: 1}
    old, _, young = (ingest(plain, document(source, mention))[0] for source, mention in said.items())
    on(plain, old, f"SET e.{name} = 2")
    on(plain, young, f"SET e.{name} = 1")
    run = plain.dream()
    assert (run.detached, len(run.refused), plain.show(old).mention_count) == ([], 1, 2)
    assert_sound(plain)


def test_a_write_that_is_held_back_fails_in_its_own_step(plain, pairs, unique):
    guard, refused = Guard(plain._tenant), []

    def work(edit):
        for id, value in zip(pairs[1], (2, 1), strict=True):
            try:
                with guard.step(id):
                    (node,) = entities.nodes(edit.tx, [id]).values()
                    entities.update(edit.tx, [entities.Update(node.element, {unique[0]: value})])
            except Conflict:
                refused.append(id)

    guard.write(work)
    assert refused == [pairs[1][1]]
    assert on(plain, pairs[1][0], f"RETURN e.{unique[0]} AS value") == [{"value": 2}]
