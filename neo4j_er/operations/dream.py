"""`dream`: revisits what is marked, a page to a transaction. The marks are its watermark, so it resumes."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial

from neo4j_er.identity.decisions import Detach, Match, Pair, Round, pair_of
from neo4j_er.operations import cutting, merging, queueing, review, revisiting
from neo4j_er.operations.preparing import now
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Answers, Change, Run
from neo4j_er.store import entities, records
from neo4j_er.store.records import Record

_PAGE = 400
# A dry run is rolled back, so a page sees what earlier ones did only if they share a transaction.
_DRY_PAGES = 20
# Far more than a page needs to settle. What is unsettled after them stays marked.
_MOST_ROUNDS = 100
_MOST_SWEEPS = 10
_ACTOR = "dream"


@dataclass(slots=True)
class _Progress:
    """What some pages of a run did, and where the next one starts."""

    run: Run
    after: str | None  # None once no page is left
    queue: dict[Pair, Change | None] = field(default_factory=dict)  # None: taken off it again

    @property
    def changes(self) -> int:
        return len(self.run.merged) + len(self.run.detached) + self.run.unqueued + len(self.queue)

    def add(self, later: "_Progress") -> None:
        run, part = self.run, later.run
        run.merged += part.merged
        run.detached += part.detached
        run.refused += part.refused
        run.visited += part.visited
        run.unqueued += part.unqueued
        run.answered += part.answered
        self.after = later.after
        self.queue |= later.queue

    def answered(self, answers: Answers) -> bool:
        self.run.answered += len(answers.verdicts)
        self.run.refused += answers.refused
        return bool(answers.verdicts or answers.refused)

    def result(self) -> Run:
        run = self.run
        if run.dry_run:
            # Its events do not exist, and two of its transactions may have found the same merge.
            for found in (*run.merged, *run.detached):
                found.event = None
            run.merged = list({pair_of(found.entity, found.other): found for found in run.merged}.values())
        gone = {found.other for found in run.merged}
        run.queued = [found for pair, found in self.queue.items() if found and gone.isdisjoint(pair)]
        return run


def dream(tenant: Tenant, dry_run: bool, everything: bool) -> Run:
    """A dry run does the same work and rolls it back."""
    total = _Progress(Run(id=tenant.ids.at("d", now()), dry_run=dry_run), tenant.ids.prefix("e"))
    while not dry_run and total.answered(tenant.write(review.apply_statuses)):
        pass
    # Entities made after this moment are for the next run, or a busy tenant's would never end.
    end = tenant.write(lambda edit: edit.new_id("e"), commit=False)
    # A merge shifts what is rare for entities that a sweep has passed, so a full run repeats until quiet.
    for _ in range(_MOST_SWEEPS if everything and not dry_run else 1):
        total.after, total.run.visited, before = tenant.ids.prefix("e"), 0, total.changes
        while total.after:
            work = partial(_pages, total=total, end=end, everything=everything)
            total.add(tenant.write(work, commit=not dry_run))
        if total.changes == before:
            break
    return total.result()


def _pages(edit: Edit, total: _Progress, end: str, everything: bool) -> _Progress:
    """One transaction's share of the run."""
    part, dry_run = _Progress(Run(id=total.run.id), total.after), total.run.dry_run
    if total.after == edit.tx.ids.prefix("e"):
        due = edit.pool.size if everything else len(entities.marked(edit.tx, total.after, end, 20 * _PAGE))
        if due >= _PAGE:
            edit.expect(due)
        while dry_run and part.answered(review.apply_statuses(edit)):
            pass
    for _ in range(_DRY_PAGES if dry_run else 1):
        if part.after is None:
            break
        if everything:
            ids = [id for id in entities.page(edit.tx, part.after, _PAGE) if id < end]
        else:
            ids = entities.marked(edit.tx, part.after, end, _PAGE)
        _settle(edit, set(ids), part)
        part.run.visited += len(ids)
        part.after = ids[-1] if len(ids) == _PAGE else None
    return part


def _settle(edit: Edit, waiting: set[str], part: _Progress) -> None:
    visited: set[str] = set()
    for number in range(_MOST_ROUNDS):
        if not waiting:
            break
        visited |= waiting
        found = revisiting.weigh(edit, waiting, number)
        waiting = {id for id in _apply(edit, found, part) | found.again if id in edit.pool.profiles}
    entities.mark(edit.tx, visited - waiting, False)


def _apply(edit: Edit, found: Round, part: _Progress) -> set[str]:
    """Gives the entities that changed."""
    queueing.unqueue(edit, found.unqueue)
    part.queue |= dict.fromkeys(found.unqueue)
    part.run.unqueued += len(found.unqueue)
    _enqueue(edit, found.queue, part)
    names = names_of(edit, {id for merge in found.merges for id in merge.pair})
    events = merging.events_for(edit, found.merges, _ACTOR, part.run.id)
    merging.merge(edit, events)
    part.run.merged += [change(names, e.left, str(e.right), e.score, e.id) for e in events]
    survivors = {str(event.right): event.left for event in events}
    return {*survivors.values(), *_detach(edit, found.detachments, survivors, part)}


def _enqueue(edit: Edit, matches: dict[Pair, Match], part: _Progress) -> None:
    queued = queueing.enqueue(edit, matches)
    names = names_of(edit, {id for pair in queued for id in pair})
    part.queue |= {(a, b): change(names, b, a, matches[a, b].confidence) for a, b in queued}


def _detach(edit: Edit, detachments: Collection[Detach], merged: dict[str, str], part: _Progress) -> set[str]:
    cuts = cutting.begin(edit, [detach.entity for detach in detachments])
    for detach in detachments:
        cutting.take(edit, cuts[detach.entity], detach.mentions)
    cutting.apply(edit, list(cuts.values()), _ACTOR)
    events, doubts, holds = [], {}, []
    for detach in detachments:
        target = cuts[detach.entity].target
        event = Record(
            id=edit.new_id("r"), kind="split", left=detach.entity, right=target, actor=_ACTOR, run=part.run.id
        )
        events.append(event)
        for doubt in detach.doubts:
            rival = merged.get(doubt.entity, doubt.entity)
            doubts[pair_of(target, rival)] = doubt
            holds += [(id, f"{event.id}/{rival}") for id in (target, rival)]
    records.save(edit.tx, events)
    revisiting.hold(edit, holds)
    _enqueue(edit, doubts, part)
    changed = {id for event in events for id in (event.left, str(event.right))}
    names = names_of(edit, changed)
    part.run.detached += [change(names, e.left, str(e.right), None, e.id) for e in events]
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
