"""`dream`: revisits what is marked, a page to a transaction. The marks are its watermark, so it resumes."""

from collections.abc import Collection
from functools import partial

from neo4j_er.identity.decisions import Detach, Pair, Round, pair_of
from neo4j_er.operations import cutting, merging, queueing, review, revisiting
from neo4j_er.operations.preparing import now
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Change, Run
from neo4j_er.store import entities, records
from neo4j_er.store.records import Record

_PAGE = 400
# Far more than a page needs to settle. What is unsettled after them stays marked.
_MOST_ROUNDS = 100
_ACTOR = "dream"


def dream(tenant: Tenant, dry_run: bool, everything: bool) -> Run:
    """A dry run does the same work and rolls each page back."""
    run = Run(id=tenant.ids.at("d", now()), dry_run=dry_run)
    while not dry_run and ((answers := tenant.write(review.apply_statuses)).verdicts or answers.refused):
        run.answered += len(answers.verdicts)
        run.refused += answers.refused
    # Entities made after this moment are for the next run, or a busy tenant's would never end.
    after, end = tenant.ids.prefix("e"), tenant.write(lambda edit: edit.new_id("e"), commit=False)
    is_first = True
    while after:
        work = partial(_page, run=run, after=after, end=end, everything=everything, is_first=is_first)
        page, after = tenant.write(work, commit=not dry_run)
        _add(run, page)
        is_first = False
    return run


def _page(edit: Edit, run: Run, after: str, end: str, everything: bool, is_first: bool) -> tuple[Run, str]:
    page = Run(id=run.id)
    if run.dry_run and is_first:
        answers = review.apply_statuses(edit, _PAGE)
        page.answered, page.refused = len(answers.verdicts), answers.refused
    if everything:
        ids = [id for id in entities.page(edit.tx, after, _PAGE) if id < end]
    else:
        ids = entities.marked(edit.tx, after, end, _PAGE)
    is_full = len(ids) == _PAGE
    if is_full and is_first and not run.dry_run:
        edit.expect(edit.pool.size if everything else len(entities.marked(edit.tx, after, end, 20 * _PAGE)))
    # What an earlier page of a dry run would have merged away is still there.
    gone = {change.other for change in run.merged} if run.dry_run else set()
    visited, waiting = set(), set(ids) - gone
    for _ in range(_MOST_ROUNDS):
        if not waiting:
            break
        visited |= waiting
        found = revisiting.weigh(edit, waiting)
        waiting = (_apply(edit, found, page) | found.again) & edit.pool.profiles.keys()
    entities.mark(edit.tx, visited - waiting, False)
    page.visited = len(ids)
    return page, ids[-1] if is_full else ""


def _apply(edit: Edit, found: Round, page: Run) -> set[str]:
    """Gives the entities that changed."""
    queueing.unqueue(edit, found.unqueue)
    queued = queueing.enqueue(edit, found.queue)
    involved = [*queued, *(merge.pair for merge in found.merges)]
    names = names_of(edit, {id for pair in involved for id in pair})
    events = merging.events_for(edit, found.merges, _ACTOR, page.id)
    merging.merge(edit, events)
    _add(
        page,
        Run(
            id=page.id,
            unqueued=len(found.unqueue),
            merged=[change(names, e.left, str(e.right), e.score, e.id) for e in events],
            queued=[change(names, b, a, found.queue[a, b].confidence) for a, b in queued],
        ),
        set(found.unqueue),
    )
    return {event.left for event in events} | _detach(
        edit, found.detachments, {str(e.right): e.left for e in events}, page
    )


def _detach(edit: Edit, detachments: Collection[Detach], merged: dict[str, str], page: Run) -> set[str]:
    cuts = cutting.begin(edit, [detach.entity for detach in detachments])
    for detach in detachments:
        cutting.take(edit, cuts[detach.entity], detach.mentions)
    cutting.apply(edit, list(cuts.values()), _ACTOR)
    events, doubts, holds = [], {}, []
    for detach in detachments:
        target = cuts[detach.entity].target
        event = Record(
            id=edit.new_id("r"), kind="split", left=detach.entity, right=target, actor=_ACTOR, run=page.id
        )
        events.append(event)
        for doubt in detach.doubts:
            rival = merged.get(doubt.entity, doubt.entity)
            doubts[pair_of(target, rival)] = doubt
            holds += [(id, f"{event.id}/{rival}") for id in (target, rival)]
    records.save(edit.tx, events)
    revisiting.hold(edit, holds)
    queued = queueing.enqueue(edit, doubts)
    changed = {id for event in events for id in (event.left, str(event.right))}
    names = names_of(edit, {*changed, *(id for pair in queued for id in pair)})
    page.detached += [change(names, e.left, str(e.right), None, e.id) for e in events]
    page.queued += [change(names, b, a, doubts[a, b].confidence) for a, b in queued]
    return changed


def names_of(edit: Edit, ids: Collection[str]) -> dict[str, str]:
    return {id: node.properties.get("name", "") for id, node in entities.nodes(edit.tx, ids).items()}


def change(
    names: dict[str, str], entity: str, other: str, confidence: float | None, event: str | None = None
) -> Change:
    return Change(
        entity=entity,
        name=names[entity],
        other=other,
        other_name=names[other],
        confidence=confidence,
        event=event,
    )


def _add(run: Run, part: Run, unqueued: Collection[Pair] = ()) -> None:
    """A pair that the run queued and then settled, or that a dry run finds twice, is listed once at most."""
    if part.merged or part.queued or unqueued:
        gone = {merged.other for merged in part.merged}
        queued = {pair_of(c.entity, c.other): c for c in (*run.queued, *part.queued)}
        run.queued = [c for pair, c in queued.items() if pair not in unqueued and gone.isdisjoint(pair)]
    run.merged += part.merged
    run.detached += part.detached
    run.refused += part.refused
    run.visited += part.visited
    run.unqueued += part.unqueued
    run.answered += part.answered
