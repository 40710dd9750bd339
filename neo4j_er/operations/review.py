"""Verdicts as users give them: `merge`, `accept`, `reject`, `revoke`, and answers in bulk or in Cypher."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from neo4j_er.errors import Conflict, InputError, NotFound, quoted
from neo4j_er.identity.decisions import Match, Merge, Pair, pair_of
from neo4j_er.ids import time_of
from neo4j_er.operations import merging, reasons, revisiting, split, verdicts
from neo4j_er.operations.arguments import check_signature, list_argument, text_argument
from neo4j_er.operations.constraints import Guard
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Answers, MergeEvent, Verdict
from neo4j_er.store import entities, mentions, pairs, records
from neo4j_er.store.pairs import StoredPair
from neo4j_er.store.records import Record

# Few enough that a transaction holds the lock for about a second.
ANSWERS_AT_ONCE = 20


@dataclass(slots=True)
class _Answer:
    a: str
    b: str
    same: bool
    actor: str
    note: str | None
    direct: bool = False  # only then may it overrule a verdict
    edge: StoredPair | None = None  # the one whose status it was read from


def answer(
    tenant: Tenant, a: str, b: str, same: bool, actor: str, note: str | None, if_pending: bool
) -> Verdict:
    check_signature(actor, note)

    def work(edit: Edit) -> Verdict:
        if if_pending:
            _require_pending(edit, a, b)
        return _give(edit, _Answer(a, b, same, actor, note, direct=True))

    return tenant.write(work)


def merge(tenant: Tenant, a: str, b: str, actor: str, note: str | None) -> MergeEvent:
    check_signature(actor, note)

    def work(edit: Edit) -> MergeEvent:
        if edit.live(a) == edit.live(b):
            raise Conflict(f"{quoted(a)} and {quoted(b)} are one entity already.")
        verdict = _give(edit, _Answer(a, b, True, actor, note, direct=True))
        (event,) = records.read(edit.tx, [str(verdict.event)])
        return MergeEvent(
            id=event.id,
            survivor=event.left,
            absorbed=str(event.right),
            score=event.score or 0.0,
            evidence=reasons.shown(edit.engine.matcher, reasons.decode(event.evidence)),
            algorithm=str(event.algorithm),
            actor=actor,
            at=time_of(event.id),
            verdict=verdict.id,
            revoked=verdict.revoked,
        )

    return tenant.write(work)


def answer_all(
    tenant: Tenant, answers: Iterable[tuple[str, str, bool]], actor: str, note: str | None
) -> Answers:
    check_signature(actor, note)
    given = [_Answer(*_answer_argument(each), actor, note) for each in list_argument("answers", answers)]
    total, guard = Answers(), Guard(tenant)
    # Rejections come first, so that no chain of acceptances can bridge one.
    given.sort(key=lambda each: each.same)
    for start in range(0, len(given), ANSWERS_AT_ONCE):
        outcome = guard.write(partial(_give_all, guard=guard, answers=given[start : start + ANSWERS_AT_ONCE]))
        total.verdicts += outcome.verdicts
        total.refused += outcome.refused
    return total


def apply_statuses(edit: Edit, guard: Guard) -> Answers:
    """Makes verdicts of some statuses that reviewers set in Cypher. A refused one leaves the queue too."""
    answers = [
        _Answer(edge.start, edge.end, edge.status == "accepted", actor or "cypher", note, edge=edge)
        for edge, actor, note in pairs.answered(edit.tx, ANSWERS_AT_ONCE)
    ]
    pairs.delete(edit.tx, [each.edge for each in answers if each.edge])
    outcome = _give_all(edit, guard, answers)
    # A refused answer may have been written on the edge that shows a rejection.
    followed = entities.follow(edit.tx, {each.a for each in answers})
    verdicts.show_rejections(edit, {entity for entity, _, _ in followed.values()})
    return outcome


def revoke(tenant: Tenant, verdict_id: str, actor: str, note: str | None) -> Verdict:
    check_signature(actor, note)

    def work(edit: Edit) -> Verdict:
        found = [
            r for r in records.read(edit.tx, [text_argument("A verdict id", verdict_id)]) if r.is_verdict
        ]
        if not found:
            raise NotFound(
                f"Tenant {quoted(tenant.name)} has no verdict {quoted(verdict_id)}. See `history`."
            )
        if not found[0].undone:
            verdicts.revoke(edit, found, actor, note)
            sides = set(verdicts.sides(found[0]))
            verdicts.show_rejections(edit, sides)
            entities.mark(edit.tx, sides)
            revisiting.reweigh(edit, sides)
        return verdicts.result(found[0], [verdict_id])

    return tenant.write(work)


def _answer_argument(given: object) -> tuple[str, str, bool]:
    if not (isinstance(given, tuple | list) and len(given) == 3 and isinstance(given[2], bool)):
        raise InputError(f"An answer is given as (a, b, True or False), not as {quoted(given)}")
    return text_argument("An entity id", given[0]), text_argument("An entity id", given[1]), given[2]


def _give_all(edit: Edit, guard: Guard, answers: Sequence[_Answer]) -> Answers:
    outcome = Answers()
    for each in answers:
        try:
            with guard.step((each.a, each.b, each.same)):
                outcome.verdicts.append(_give(edit, each))
        except (Conflict, NotFound, InputError) as error:
            verb = "accept" if each.same else "reject"
            outcome.refused.append(f"{verb} {quoted(each.a)} {quoted(each.b)}: {error}")
    return outcome


def _give(edit: Edit, answer: _Answer) -> Verdict:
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


def _part(edit: Edit, answer: _Answer, entity: str) -> Verdict:
    """Rejects a pair that is one entity by now."""
    if not answer.direct:
        raise Conflict(f"The two are one entity now, {entity}. To part them, reject this pair on its own.")
    done = split.part(edit, entity, answer.a, answer.b, answer.actor, answer.note)
    (verdict,) = records.read(edit.tx, [done.verdict])
    return verdicts.result(verdict, done.revoked)


def _require_pending(edit: Edit, a: str, b: str) -> None:
    """The ids are not followed: a side that was merged away is no longer what the reviewer saw."""
    (left, _), (right, _) = edit.follow([a, b])
    if any(edge.status == "pending" for edge in _edges(edit, pair_of(a, b))):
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


def _edges(edit: Edit, pair: Pair) -> list[StoredPair]:
    return [edge for edge in pairs.touching(edit.tx, pair[1:]) if pair_of(edge.start, edge.end) == pair]


def _carry_out(edit: Edit, verdict: Record, answer: _Answer) -> list[str]:
    pair = verdicts.sides(verdict)
    edges = _edges(edit, pair)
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
