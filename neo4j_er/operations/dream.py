"""`dream`: revisits what is marked, a page to a transaction. The marks are its watermark, so it resumes."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import partial

from neo4j_er.identity.decisions import Detach, Match, Merge, Pair, Round, pair_of
from neo4j_er.operations import detaching, merging, queueing, review, revisiting
from neo4j_er.operations.collecting import rare_collections
from neo4j_er.operations.constraints import Guard
from neo4j_er.operations.preparing import now
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import POOL_LIMIT, Edit
from neo4j_er.results import Answers, Change, Run
from neo4j_er.store import entities

_PAGE = 400
# An entity of a tenant too large for memory costs some four times as much to weigh.
_SHARE_OF_A_PAGE = 1 / 4
# A dry run is rolled back, so a page sees what earlier ones did only if they share a transaction.
_DRY_PAGES = 20
# A page holds the lock, so it starts no round beyond these. What is unsettled then waits for the next sweep.
_MOST_ROUNDS = 100
_SURVEYED_FOR_ONE = 8
_MOST_SWEEPS = {True: 10, False: 50}  # by whether each takes every entity, or only the marked
_ACTOR = "dream"


@dataclass(slots=True)
class _Progress:
    """What some pages of a run did, and where the next one starts."""

    run: Run
    guard: Guard
    after: str | None  # None once no page is left
    end: str = ""  # entities from this id on were made after the run began
    queue: dict[Pair, Change | None] = field(default_factory=dict)  # None: taken off it again
    sweep: int = 0
    is_stirred: bool = False  # whether this sweep has left work for another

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
        self.after, self.sweep, self.is_stirred = later.after, later.sweep, later.is_stirred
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


@rare_collections()
def dream(tenant: Tenant, dry_run: bool, everything: bool) -> Run:
    """A dry run does the same work and rolls it back."""
    guard = Guard(tenant)
    total = _Progress(Run(id=tenant.ids.at("d", now()), dry_run=dry_run), guard, tenant.ids.prefix("e"))
    while not dry_run and total.answered(guard.write(partial(review.apply_statuses, guard=guard))):
        pass
    # Entities made after this moment are for the next run, or a busy tenant's would never end.
    total.end = tenant.write(lambda edit: edit.new_id("e"), commit=False)
    while total.after:
        total.add(guard.write(partial(_pages, total=total, everything=everything), commit=not dry_run))
    return total.result()


def _pages(edit: Edit, total: _Progress, everything: bool) -> _Progress:
    """One transaction's share of the run."""
    start, dry_run = edit.tx.ids.prefix("e"), total.run.dry_run
    part = replace(total, run=Run(id=total.run.id), queue={})
    if part.after == start:
        due = edit.pool.size if everything else len(entities.marked(edit.tx, start, part.end, 20 * _PAGE))
        if due >= _PAGE:
            edit.expect(due)
        while dry_run and part.answered(review.apply_statuses(edit, part.guard)):
            pass
    # A dry run can sweep again only in the transaction of its first sweep.
    may_repeat = not dry_run or part.after == start
    share, pages = 1 if edit.pool.size <= POOL_LIMIT else _SHARE_OF_A_PAGE, 0.0
    while part.after and (not pages or (dry_run and (part.sweep or pages < _DRY_PAGES))):
        _page(edit, part, everything, int(share * _PAGE))
        pages += share
        if not part.after and part.is_stirred and may_repeat and part.sweep < _MOST_SWEEPS[everything]:
            part.after, part.sweep, part.is_stirred = start, part.sweep + 1, False
    return part


def _page(edit: Edit, part: _Progress, everything: bool, size: int) -> None:
    after, changes = str(part.after), part.changes
    if everything:
        ids = [id for id in entities.page(edit.tx, after, size) if id < part.end]
    else:
        ids = entities.marked(edit.tx, after, part.end, size)
    deferred = _settle(edit, set(ids), part, _SURVEYED_FOR_ONE * size)
    # A merge shifts what is rare for entities that a sweep has passed, so a full run repeats until quiet.
    part.is_stirred |= part.changes > changes if everything else bool(deferred)
    part.run.visited += 0 if part.sweep else len(ids)
    part.after = ids[-1] if len(ids) == size else None


def _settle(edit: Edit, page: set[str], part: _Progress, budget: int) -> set[str]:
    """Gives what it left unsettled, and the other entities that its changes bear on. They are marked."""
    waiting, deferred, surveyed = page.copy(), set[str](), 0
    for number in range(part.sweep, part.sweep + _MOST_ROUNDS):
        if not waiting or surveyed >= budget:
            break
        found = revisiting.weigh(edit, waiting, number)
        surveyed += found.surveyed
        changed = _apply(edit, found, part)
        # No sweep would reach an entity that this run made.
        page |= changed | {id for id in found.again if id >= part.end}
        waiting = {id for id in changed | (found.again & page) if id in edit.pool.profiles}
        deferred = (deferred | (found.again - page)) - waiting
    entities.mark(edit.tx, page - waiting, False)
    entities.mark(edit.tx, deferred | waiting)
    return deferred | waiting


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
