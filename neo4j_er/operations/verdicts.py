"""Keeps verdicts on the mentions that they are about, and the rejected edges that show them."""

from collections.abc import Collection

from neo4j_er.errors import NotFound, quoted
from neo4j_er.identity.decisions import Pair, pair_of
from neo4j_er.ids import time_of
from neo4j_er.operations.arguments import text_argument
from neo4j_er.operations.workspace import Edit, View
from neo4j_er.results import Verdict
from neo4j_er.store import mentions, pairs, records
from neo4j_er.store.records import Record


def sides(verdict: Record) -> Pair:
    return pair_of(verdict.left, verdict.right or verdict.left)


def read(view: View, id: str) -> Record:
    for record in records.read(view.tx, [text_argument("A verdict id", id)]):
        if record.is_verdict:
            return record
    raise NotFound(f"Tenant {quoted(view.tx.tenant)} has no verdict {quoted(id)}. See `verdicts`.")


def between(view: View, pair: Pair) -> Record | None:
    """The verdict that keeps two entities apart."""
    return next(
        (v for v in records.verdicts(view.tx, pair[:1]) if v.kind == "different" and sides(v) == pair), None
    )


def result(verdict: Record, revoked: Collection[str] = ()) -> Verdict:
    same = verdict.kind == "same"
    return Verdict(
        id=verdict.id,
        left=verdict.left,
        right=verdict.right or verdict.left,
        same=same,
        actor=verdict.actor or "",
        note=verdict.note,
        at=time_of(verdict.id),
        event=verdict.event,
        survivor=verdict.left if same else None,
        revoked=list(revoked),
    )


def revoke(edit: Edit, verdicts: Collection[Record], actor: str | None, note: str | None = None) -> None:
    for verdict in verdicts:
        verdict.undone = True
    events = [
        Record(
            id=edit.new_id("r"), kind="revoke", left=v.left, right=v.right, actor=actor, note=note, event=v.id
        )
        for v in verdicts
    ]
    records.save(edit.tx, [*verdicts, *events])


def follow(edit: Edit, entities: Collection[str], actor: str | None = None) -> list[str]:
    """Call after mentions left or joined these entities. Revokes and names the verdicts now contradicted."""
    verdicts = records.verdicts(edit.tx, entities)
    holders = mentions.holders(edit.tx, [anchor for verdict in verdicts for anchor in verdict.anchors or ()])
    moved = []
    for verdict in verdicts:
        left, right = (holders[anchor] for anchor in verdict.anchors or ())
        if (left, right) != (verdict.left, verdict.right):
            verdict.left, verdict.right = left, right
            moved.append(verdict)
    records.save(edit.tx, moved)
    contradicted = [v for v in verdicts if (v.left == v.right) != (v.kind == "same")]
    revoke(edit, contradicted, actor)
    if verdicts:
        show_rejections(edit, {*entities, *holders.values()})
    return [verdict.id for verdict in contradicted]


def show_rejections(edit: Edit, entities: Collection[str]) -> None:
    """Gives each pair that a verdict keeps apart one rejected edge, and no pending one."""
    wanted = {sides(v): v for v in records.verdicts(edit.tx, entities) if v.kind == "different"}
    missing, unwanted = dict(wanted), []
    for stored in pairs.touching(edit.tx, entities):
        pair = pair_of(stored.start, stored.end)
        if stored.status == "rejected" and pair in missing and stored.verdict == missing[pair].id:
            del missing[pair]
        elif not stored.is_answer and (stored.verdict or pair in wanted):
            unwanted.append(stored)
    pairs.delete(edit.tx, unwanted)
    rows = [
        (
            newer,
            older,
            {"status": "rejected", "confidence": v.score or 0.0, "reason": "a verdict", "er_verdict": v.id},
        )
        for (older, newer), v in missing.items()
    ]
    pairs.create(edit.tx, rows)
