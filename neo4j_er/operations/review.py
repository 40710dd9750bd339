"""Verdicts as users give them: `merge`, `accept`, `reject`, `revoke`, and answers in bulk or in Cypher."""

from collections.abc import Iterable, Sequence
from functools import partial

from neo4j_er.errors import Conflict, InputError, NotFound, quoted
from neo4j_er.ids import time_of
from neo4j_er.operations import reasons, revisiting, verdicts
from neo4j_er.operations.answering import Answer, give, require_pending
from neo4j_er.operations.arguments import check_signature, list_argument, text_argument
from neo4j_er.operations.constraints import Guard
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Answers, MergeEvent, Verdict
from neo4j_er.store import entities, pairs, records

# Few enough that a transaction holds the lock for about a second.
ANSWERS_AT_ONCE = 20


def answer(
    tenant: Tenant, a: str, b: str, same: bool, actor: str, note: str | None, if_pending: bool
) -> Verdict:
    check_signature(actor, note)

    def work(edit: Edit) -> Verdict:
        if if_pending:
            require_pending(edit, a, b)
        return give(edit, Answer(a, b, same, actor, note, direct=True))

    return tenant.write(work)


def merge(tenant: Tenant, a: str, b: str, actor: str, note: str | None) -> MergeEvent:
    check_signature(actor, note)

    def work(edit: Edit) -> MergeEvent:
        if edit.live(a) == edit.live(b):
            raise Conflict(f"{quoted(a)} and {quoted(b)} are one entity already.")
        verdict = give(edit, Answer(a, b, True, actor, note, direct=True))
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
    given = [Answer(*_answer_argument(each), actor, note) for each in list_argument("answers", answers)]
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
        Answer(edge.start, edge.end, edge.status == "accepted", actor or "cypher", note, edge=edge)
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
        verdict = verdicts.read(edit, verdict_id)
        if not verdict.undone:
            verdicts.revoke(edit, [verdict], actor, note)
            sides = set(verdicts.sides(verdict))
            verdicts.show_rejections(edit, sides)
            entities.mark(edit.tx, sides)
            revisiting.reweigh(edit, sides)
        return verdicts.result(verdict, [verdict_id])

    return tenant.write(work)


def _answer_argument(given: object) -> tuple[str, str, bool]:
    if not (isinstance(given, tuple | list) and len(given) == 3 and isinstance(given[2], bool)):
        raise InputError(f"An answer is given as (a, b, True or False), not as {quoted(given)}")
    return text_argument("An entity id", given[0]), text_argument("An entity id", given[1]), given[2]


def _give_all(edit: Edit, guard: Guard, answers: Sequence[Answer]) -> Answers:
    outcome = Answers()
    for each in answers:
        try:
            with guard.step((each.a, each.b, each.same)):
                outcome.verdicts.append(give(edit, each))
        except (Conflict, NotFound, InputError) as error:
            verb = "accept" if each.same else "reject"
            outcome.refused.append(f"{verb} {quoted(each.a)} {quoted(each.b)}: {error}")
    return outcome
