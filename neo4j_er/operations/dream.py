"""`dream`: revisits what is marked, a page to a transaction. The marks are its watermark, so it resumes."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import partial

from neo4j_er.identity.decisions import Detach, Match, Merge, Pair, Round, pair_of
from neo4j_er.operations import detaching, merging, queueing, review, revisiting
from neo4j_er.operations.constraints import Guard
from neo4j_er.operations.preparing import now
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Answers, Change, Run
from neo4j_er.store import entities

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
    guard: Guard
    after: str | None  # None once no page is left
    end: str = ""  # entities from this id on were made after the run began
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
    guard = Guard(tenant)
    total = _Progress(Run(id=tenant.ids.at("d", now()), dry_run=dry_run), guard, tenant.ids.prefix("e"))
    while not dry_run and total.answered(guard.write(partial(review.apply_statuses, guard=guard))):
        pass
    # Entities made after this moment are for the next run, or a busy tenant's would never end.
    total.end = tenant.write(lambda edit: edit.new_id("e"), commit=False)
    # A merge shifts what is rare for entities that a sweep has passed, so a full run repeats until quiet.
    for _ in range(_MOST_SWEEPS if everything and not dry_run else 1):
        total.after, total.run.visited, before = tenant.ids.prefix("e"), 0, total.changes
        while total.after:
            work = partial(_pages, total=total, everything=everything)
            total.add(guard.write(work, commit=not dry_run))
        if total.changes == before:
            break
    return total.result()


def _pages(edit: Edit, total: _Progress, everything: bool) -> _Progress:
    """One transaction's share of the run."""
    end, dry_run = total.end, total.run.dry_run
    part = _Progress(Run(id=total.run.id), total.guard, total.after, end)
    if total.after == edit.tx.ids.prefix("e"):
        due = edit.pool.size if everything else len(entities.marked(edit.tx, total.after, end, 20 * _PAGE))
        if due >= _PAGE:
            edit.expect(due)
        while dry_run and part.answered(review.apply_statuses(edit, part.guard)):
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
    survivors = _merge(edit, found.merges, part)
    # The two of a refused merge are weighed again too, as it kept them from any other.
    remaining = {id for merge in found.merges for id in merge.pair} - survivors.keys()
    return remaining | _detach(edit, found.detachments, survivors, part)


def _merge(edit: Edit, merges: list[Merge], part: _Progress) -> dict[str, str]:
    """Gives the survivor of each absorbed entity. A merge that a constraint forbids waits for review."""
    survivors: dict[str, str] = {}

    def run(some: list[Merge]) -> None:
        names = names_of(edit, {id for merge in some for id in merge.pair})
        events = merging.events_for(edit, some, _ACTOR, part.run.id)
        merging.merge(edit, events)
        part.run.merged += [change(names, e.left, str(e.right), e.score, e.id) for e in events]
        survivors.update({str(event.right): event.left for event in events})

    def key(merge: Merge) -> tuple[str, ...]:
        """An entity that this transaction made has another id in each attempt."""
        return tuple(id for id in merge.pair if id < part.end)

    for ((a, b), match), reason in part.guard.batch(merges, key, run):
        revisiting.hold(edit, [(id, f"{part.run.id}/{a}/{b}") for id in (a, b)])
        _enqueue(edit, {(a, b): match}, part)
        part.run.refused.append(f"merge {a} {b}: {reason}")
    return survivors


def _enqueue(edit: Edit, matches: dict[Pair, Match], part: _Progress) -> None:
    queued = queueing.enqueue(edit, matches)
    names = names_of(edit, {id for pair in queued for id in pair})
    part.queue |= {(a, b): change(names, b, a, matches[a, b].confidence) for a, b in queued}


def _detach(edit: Edit, detachments: list[Detach], merged: dict[str, str], part: _Progress) -> set[str]:
    changed: set[str] = set()

    def run(some: list[Detach]) -> None:
        events, doubts = detaching.detach(edit, some, merged, _ACTOR, part.run.id)
        _enqueue(edit, doubts, part)
        changed.update(ids := {id for event in events for id in (event.left, str(event.right))})
        names = names_of(edit, ids)
        part.run.detached += [change(names, e.left, str(e.right), None, e.id) for e in events]

    for detach, reason in part.guard.batch(detachments, lambda each: each.mentions[0], run):
        revisiting.hold(edit, [(detach.entity, revisiting.PINNED)])
        part.run.refused.append(f"split {detach.entity}: {reason}")
        changed.add(detach.entity)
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
