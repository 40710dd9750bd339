"""Graphs that earlier releases stored still open whole. scripts/dump_format.py writes the dumps."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from neo4j_er import DatabaseError, NotFound, Resolver
from neo4j_er.store import tenants
from tests import dumps
from tests.building import document, firm, person
from tests.inspecting import assert_sound, ingest, on, queue, sources_of

DUMPS = Path(__file__).parent / "data"


def public_view(er):
    """What the verbs say of a tenant, as JSON holds it."""
    entities = [er.show(row["id"]) for row in er.export() if row["kind"] == "entity"]
    view = {
        "entities": {
            e.id: [e.name, e.type, e.aliases, e.description, e.keys, e.properties] for e in entities
        },
        "facts": sorted(
            [e.id, f.direction, f.predicate, f.entity, f.support] for e in entities for f in e.facts
        ),
        "mentions": {f"{r['source']} {r['mention']}": r["entity"] for r in er.export(assignments=True)},
        "pending": sorted(map(sorted, queue(er))),
        "verdicts": [[v.id, v.left, v.right, v.same, v.actor, v.note] for v in er.verdicts()],
        "history": [[e.id, e.kind, e.at, e.entity, e.other, e.run, e.undone] for e in er.history()],
    }
    return json.loads(json.dumps(view, default=str))


@pytest.fixture(params=range(1, tenants.FORMAT + 1), ids="format {}".format)
def stored(request, driver):
    """A dump, loaded. Ids depend on the tenant's name, so every test uses the dump's own."""
    content = json.loads((DUMPS / f"format-{request.param}.json").read_text("utf-8"))

    def erase():
        er = Resolver(driver, content["tenant"])
        er.cypher("MATCH (n:Note {about: $tenant}) DETACH DELETE n")
        er.forget(everything=True)

    erase()
    dumps.load(driver, content)
    er = Resolver(driver, content["tenant"])
    yield SimpleNamespace(er=er, format=request.param, view=content["view"], **content["ids"])
    erase()


def users_data(er, entity):
    (row,) = on(
        er,
        entity,
        """RETURN e:Supplier AS supplier, e.rating AS rating, toString(e.audited) AS audited,
        [(:Note)-[r]->(e) | type(r)] + [(e)-[r:BUYS_FROM]->() | toString(r.since)] AS edges""",
    )
    return row["supplier"], row["rating"], row["audited"], set(row["edges"])


def test_it_says_all_that_it_said(stored):
    assert public_view(stored.er) == stored.view
    assert_sound(stored.er)
    stats = stored.er.stats()
    assert all(
        [stats.set_aside, stats.tombstones, stats.pending, stats.rejected, stats.merges, stats.verdicts]
    )
    assert {"join", "merge", "split", "same", "different", "revoke", "withdraw", "forget"} <= {
        event.kind for event in stored.er.history()
    }


def test_old_ids_answer(stored):
    assert stored.er.show(stored.absorbed).id == stored.survivor
    for fate in ("withdrawn", "forgotten"):
        with pytest.raises(NotFound, match=fate):
            stored.er.show(getattr(stored, fate))


def test_an_old_merge_splits_with_the_users_data(stored):
    er = stored.er
    assert users_data(er, stored.survivor) == (True, 5, "2026-01-05", {"CITES", "ON", "2021"})
    assert er.split(stored.merge).entity == stored.absorbed
    assert users_data(er, stored.survivor) == (False, 5, None, {"CITES", "2021"})
    assert users_data(er, stored.absorbed) == (True, None, "2026-01-05", {"ON"})
    assert_sound(er)


def test_an_old_run_is_undone(stored):
    er, pair = stored.er, frozenset((stored.dreamt_a, stored.dreamt_b))
    assert len({er.show(id).id for id in pair}) == 1
    er.undo(stored.run)
    assert pair in queue(er)
    assert_sound(er)


def test_old_verdicts_hold_and_old_questions_can_be_answered(stored):
    er = stored.er
    (pair,) = er.pending(type="Person")
    assert sources_of(er, er.accept(pair.left.id, pair.right.id, if_pending=True).survivor) == [
        "chat/1",
        "chat/2",
    ]
    er.dream(all=True)
    assert [sources_of(er, id) for id in (stored.kept, stored.split_off)] == [["wiki/1"], ["wiki/2"]]
    assert_sound(er)


def test_new_mentions_join_old_entities_by_name_and_by_key(stored):
    by_name = document("new/1", firm("BRIGHTMOOR CYCLES"))
    by_key = document("new/2", person("P. R.", keys={"email": ["Priya@brightmoor.example"]}))
    assert ingest(stored.er, by_name, by_key) == [stored.firm, stored.person]
    assert stored.er.show(stored.firm).name == "Brightmoor"
    assert_sound(stored.er)


def test_old_vectors_are_read(stored):
    found = stored.er.find("Priya Raghunathan", "Person", context="Priya Raghunathan approved a frame.")[0]
    assert found.entity.id == stored.person
    assert any("cosine" in reason.name and reason.value > 0.5 for reason in found.evidence)


def test_an_old_source_is_known_again(stored):
    assert stored.er.ingest([document("crm/2", firm("Kestrel Cells"))]).unchanged == 1


CALLS = {
    "ingest": lambda old: old.er.ingest([document("new", firm("Zorbach"))]),
    "resolve": lambda old: old.er.resolve("Zorbach"),
    "find": lambda old: old.er.find("Tolvane"),
    "show": lambda old: old.er.show(old.firm),
    "explain": lambda old: old.er.explain(old.firm, old.kept),
    "split": lambda old: old.er.split(old.merge),
    "undo": lambda old: old.er.undo(old.run),
    "forget": lambda old: old.er.forget(everything=True),
    "export": lambda old: list(old.er.export()),
    "assignments": lambda old: list(old.er.export(assignments=True)),
} | {
    verb: lambda old, verb=verb: getattr(old.er, verb)()
    for verb in ("history", "pending", "verdicts", "overview", "stats", "check", "dream", "rebuild")
}


def test_a_newer_format_than_the_code_knows_is_refused_untouched(stored):
    with pytest.MonkeyPatch.context() as older_code:
        older_code.setattr(tenants, "FORMAT", stored.format - 1)
        unrefused = {name for name, call in CALLS.items() if "Upgrade" not in refusal(call, stored)}
    assert not unrefused
    assert public_view(stored.er) == stored.view


def refusal(call, stored):
    try:
        call(stored)
    except DatabaseError as error:
        return str(error)
    return ""


def test_a_dump_keeps_every_kind_of_value(driver):
    values = """{text: 'é', list: [1.0, 2.5], bytes: $bytes, far: 1.0 / 0, days: [date('2026-01-05')],
        zoned: datetime('2026-07-01T12:00:00.123456789[Europe/Lisbon]'),
        offset: datetime('2026-07-01T12:00+02'),
        local: localdatetime('2026-07-01T12:00'), time: time('12:00+01'), span: duration('P1M2DT3S'),
        place: point({latitude: 53.8, longitude: -1.5})}"""
    given = {"bytes": b"\x00\xff"}
    (read,) = driver.execute_query(f"RETURN {values}", given).records[0]
    back = dumps.decoded(json.loads(json.dumps(dumps.encoded(read), allow_nan=False)))
    compare = f"WITH {values} AS v RETURN [name IN keys(v) WHERE v[name] <> $back[name]]"
    assert driver.execute_query(compare, given | {"back": back}).records[0][0] == []
