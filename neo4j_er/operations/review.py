"""Verdicts as users give them: `merge`, `accept`, `reject`, `revoke`, and answers in bulk or in Cypher."""

from collections.abc import Iterable, Sequence
from functools import partial

from neo4j_er.errors import Conflict, InputError, NotFound, quoted
from neo4j_er.identity.decisions import Merge, pair_of
from neo4j_er.ids import time_of
from neo4j_er.operations import merging, reasons, revisiting, verdicts
from neo4j_er.operations.arguments import check_signature, text_argument
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Answers, MergeEvent, Verdict
from neo4j_er.store import entities, mentions, pairs, records
from neo4j_er.store.records import Record

# Few enough that a transaction holds the lock for about a second.
ANSWERS_AT_ONCE = 20


def answer(tenant: Tenant, a: str, b: str, same: bool, actor: str, note: str | None) -> Verdict:
    check_signature(actor, note)
    return tenant.write(lambda edit: _give(edit, a, b, same, actor, note, direct=True))


def merge(tenant: Tenant, a: str, b: str, actor: str, note: str | None) -> MergeEvent:
    check_signature(actor, note)

    def work(edit: Edit) -> MergeEvent:
        if edit.live(a) == edit.live(b):
            raise Conflict(f"{quoted(a)} and {quoted(b)} are one entity already.")
        verdict = _give(edit, a, b, True, actor, note, direct=True)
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
    def work(edit: Edit, some: Sequence[tuple[str, str, bool]]) -> Answers:
        outcome = Answers()
        for a, b, same in some:
            _try(edit, outcome, a, b, same, actor, note)
        return outcome

    check_signature(actor, note)
    # Rejections come first, so that no chain of acceptances can bridge one.
    ordered, total = sorted(map(_answer_argument, answers), key=lambda given: given[2]), Answers()
    for start in range(0, len(ordered), ANSWERS_AT_ONCE):
        outcome = tenant.write(partial(work, some=ordered[start : start + ANSWERS_AT_ONCE]))
        total.verdicts += outcome.verdicts
        total.refused += outcome.refused
    return total


def apply_statuses(edit: Edit, limit: int = ANSWERS_AT_ONCE) -> Answers:
    """Makes verdicts of some statuses that reviewers set in Cypher. A refused one leaves the queue too."""
    answered, outcome = pairs.answered(edit.tx, limit), Answers()
    pairs.delete(edit.tx, [pair for pair, _, _ in answered])
    for pair, actor, note in answered:
        _try(edit, outcome, pair.start, pair.end, pair.status == "accepted", actor or "cypher", note)
    verdicts.show_rejections(
        edit, {id for id, _, _ in entities.follow(edit.tx, {pair.start for pair, _, _ in answered}).values()}
    )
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


def _try(edit: Edit, outcome: Answers, a: str, b: str, same: bool, actor: str, note: str | None) -> None:
    try:
        outcome.verdicts.append(_give(edit, a, b, same, actor, note, direct=False))
    except (Conflict, NotFound, InputError) as error:
        outcome.refused.append(f"{'accept' if same else 'reject'} {quoted(a)} {quoted(b)}: {error}")


def _give(edit: Edit, a: str, b: str, same: bool, actor: str, note: str | None, *, direct: bool) -> Verdict:
    """Only a direct answer may overrule a verdict. A refusal is raised before anything is written."""
    (left, _), (right, _) = edit.follow([a, b])
    if a == b:
        raise InputError(f"A verdict is about two entities, not {quoted(a)} and itself.")
    if left == right and not same:
        raise Conflict(
            f"The two are one entity now, {left}. To part them, `split` the merge that `history` shows."
        )
    anchors = mentions.founders(edit.tx, [(left, a), (right, b)])
    standing = _standing(edit, left, right, anchors)
    if standing and (standing.kind == "same") == same:
        return verdicts.result(standing)
    if standing and not direct:
        raise Conflict(
            f"Verdict {standing.id} keeps the two apart. Revoke it, or accept this pair on its own."
        )
    verdict = Record(
        id="",
        kind="same" if same else "different",
        left=left,
        right=right,
        actor=actor,
        note=note,
        anchors=anchors,
    )
    revoked = [] if left == right else _carry_out(edit, verdict)
    verdict.id = edit.new_id("r")
    records.save(edit.tx, [verdict])
    if same:
        revisiting.reweigh(edit, [verdict.left])
    else:
        verdicts.show_rejections(edit, [left])
        entities.mark(edit.tx, [left, right])
    return verdicts.result(verdict, revoked)


def _standing(edit: Edit, left: str, right: str, anchors: list[str]) -> Record | None:
    if left != right:
        return verdicts.between(edit, pair_of(left, right))
    return next(
        (v for v in records.verdicts(edit.tx, [left]) if sorted(v.anchors or ()) == sorted(anchors)), None
    )


def _carry_out(edit: Edit, verdict: Record) -> list[str]:
    pair = verdicts.sides(verdict)
    match = revisiting.compare(edit, *pair)
    queued = [s for s in pairs.touching(edit.tx, pair[1:]) if pair_of(s.start, s.end) == pair]
    # The queue's score is the one that the user saw, and it counts the pair's rivals.
    if scored := next((stored for stored in queued if stored.evidence), None):
        match.confidence, match.evidence = scored.confidence, reasons.decode(scored.evidence)
    pairs.delete(edit.tx, queued)
    verdict.score = round(match.confidence, 4)
    if verdict.kind == "different":
        return []
    (event,) = merging.events_for(edit, [Merge(pair, match)], str(verdict.actor))
    verdict.left, verdict.right, verdict.event = event.left, event.left, event.id
    return merging.merge(edit, [event])
