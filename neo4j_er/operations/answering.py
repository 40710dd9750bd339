"""Makes a verdict of one answer, and carries it out."""

from dataclasses import dataclass

from neo4j_er.errors import Conflict, InputError, quoted
from neo4j_er.identity.decisions import Match, Merge, pair_of
from neo4j_er.operations import merging, reasons, revisiting, split, verdicts
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Verdict
from neo4j_er.store import entities, mentions, pairs, records
from neo4j_er.store.pairs import StoredPair
from neo4j_er.store.records import Record


@dataclass(slots=True)
class Answer:
    a: str
    b: str
    same: bool
    actor: str
    note: str | None
    direct: bool = False  # only then may it overrule a verdict
    edge: StoredPair | None = None  # the one whose status it was read from


def give(edit: Edit, answer: Answer) -> Verdict:
    """A refusal is raised before anything is written."""
    (left, _), (right, _) = edit.follow([answer.a, answer.b])
    if answer.a == answer.b:
        raise InputError(f"A verdict is about two entities, not {quoted(answer.a)} and itself.")
    if left == right and not answer.same:
        return _part(edit, answer, left)
    anchors = mentions.founders(edit.tx, [(left, answer.a), (right, answer.b)])
    standing = _standing(edit, left, right, anchors)
    if standing and (standing.kind == "same") == answer.same:
        verdicts.show_rejections(edit, [left])  # in case its edge was changed by hand
        return verdicts.result(standing)
    if standing and not answer.direct:
        raise Conflict(
            f"Verdict {standing.id} keeps the two apart. Revoke it, or accept this pair on its own."
        )
    return _new_verdict(edit, answer, left, right, anchors)


def _new_verdict(edit: Edit, answer: Answer, left: str, right: str, anchors: list[str]) -> Verdict:
    verdict = Record(
        id="",
        kind="same" if answer.same else "different",
        left=left,
        right=right,
        actor=answer.actor,
        note=answer.note,
        anchors=anchors,
    )
    revoked = [] if left == right else _carry_out(edit, verdict, answer)
    verdict.id = edit.new_id("r")  # after its merge, in history
    records.save(edit.tx, [verdict])
    if answer.same:
        revisiting.reweigh(edit, [verdict.left])
    else:
        verdicts.show_rejections(edit, [left])
        entities.mark(edit.tx, [left, right])
    return verdicts.result(verdict, revoked)


def _part(edit: Edit, answer: Answer, entity: str) -> Verdict:
    """Rejects a pair that is one entity by now."""
    if not answer.direct:
        raise Conflict(f"The two are one entity now, {entity}. To part them, reject this pair on its own.")
    done = split.part(edit, entity, answer.a, answer.b, answer.actor, answer.note)
    (verdict,) = records.read(edit.tx, [done.verdict])
    return verdicts.result(verdict, done.revoked)


def require_pending(edit: Edit, a: str, b: str) -> None:
    """The ids are not followed: a side that was merged away is no longer what the reviewer saw."""
    (left, _), (right, _) = edit.follow([a, b])
    if any(edge.status == "pending" for edge in pairs.between(edit.tx, pair_of(a, b))):
        return
    if given := _standing(edit, left, right, mentions.founders(edit.tx, [(left, a), (right, b)])):
        said = "the same" if given.kind == "same" else "different"
        raise Conflict(f"This pair was answered already: {quoted(given.actor)} said that they are {said}.")
    why = "the two are one entity now" if left == right else "it was settled, or one of the two has changed"
    raise Conflict(f"This pair does not wait for review: {why}.")


def _standing(edit: Edit, left: str, right: str, anchors: list[str]) -> Record | None:
    if left != right:
        return verdicts.between(edit, pair_of(left, right))
    return next(
        (v for v in records.verdicts(edit.tx, [left]) if sorted(v.anchors or ()) == sorted(anchors)), None
    )


def _carry_out(edit: Edit, verdict: Record, answer: Answer) -> list[str]:
    pair = verdicts.sides(verdict)
    edges = pairs.between(edit.tx, pair)
    if answer.same and not answer.direct and any(edge.status == "rejected" for edge in edges):
        raise Conflict("A reviewer has rejected the pair in Cypher. Accept it on its own to overrule that.")
    # The queue's score is the one that the user saw, and it counts the pair's rivals.
    if seen := next((edge for edge in (answer.edge, *edges) if edge and edge.evidence), None):
        match = Match(pair[0], seen.confidence, reasons.decode(seen.evidence))
    else:
        match = revisiting.compare(edit, *pair)
    pairs.delete(edit.tx, edges)
    verdict.score = round(match.confidence, 4)
    if not answer.same:
        return []
    (event,) = merging.events_for(edit, [Merge(pair, match)], answer.actor)
    verdict.left, verdict.right, verdict.event = event.left, event.left, event.id
    return merging.merge(edit, [event])
