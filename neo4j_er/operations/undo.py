"""`undo`: takes a dream's merges and detachments back, the last first."""

from collections.abc import Sequence
from functools import partial

from neo4j_er.errors import Conflict, NotFound, quoted
from neo4j_er.identity.decisions import Match, pair_of
from neo4j_er.operations import cutting, merging, queueing, reasons, revisiting
from neo4j_er.operations.arguments import text_argument
from neo4j_er.operations.constraints import Guard
from neo4j_er.operations.dream import change, names_of
from neo4j_er.operations.split import plan_unmerge
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Run
from neo4j_er.store import pairs, records
from neo4j_er.store.records import Record

_AT_ONCE = 20
_ACTOR = "undo"


def undo(tenant: Tenant, run_id: str) -> Run:
    """In the result, `detached` are the merges undone and `merged` the detachments undone."""
    if not text_argument("A run id", run_id).startswith(tenant.ids.prefix("d")):
        raise NotFound(
            f"Tenant {quoted(tenant.name)} has no run {quoted(run_id)}. `history` shows their ids."
        )
    ids = _steps(tenant.read(lambda view: records.of_run(view.tx, run_id)))[::-1]
    run, guard = Run(id=run_id), Guard(tenant)
    for start in range(0, len(ids), _AT_ONCE):
        part = guard.write(partial(_undo, guard=guard, run_id=run_id, ids=ids[start : start + _AT_ONCE]))
        run.merged += part.merged
        run.detached += part.detached
        run.refused += part.refused
    return run


def _steps(events: Sequence[Record]) -> list[str]:
    """All but the detachments that only took back one of the run's own merges."""
    steps, absorbed = [], set()
    for event in events:
        if event.kind == "merge":
            absorbed.add(event.right)
        if event.kind == "merge" or event.right not in absorbed:
            steps.append(event.id)
    return steps


def _undo(edit: Edit, guard: Guard, run_id: str, ids: Sequence[str]) -> Run:
    part = Run(id=run_id)
    for id in ids:
        # Read one at a time, as undoing one step may undo another.
        for event in records.read(edit.tx, [id]):
            try:
                if not event.undone:
                    with guard.step(id):
                        (_unmerge if event.kind == "merge" else _reattach)(edit, event, part)
            except (Conflict, NotFound) as error:
                part.refused.append(f"{event.kind} {event.id} stays: {error}")
    return part


def _unmerge(edit: Edit, event: Record, part: Run) -> None:
    cut = plan_unmerge(edit, event, _ACTOR)
    leaving, moved = {member.id for member in cut.half(cut.target)}, {record.id for record in cut.records}
    for verdict in records.verdicts(edit.tx, [cut.entity]):
        if (
            verdict.kind == "same"
            and verdict.id not in moved
            and len(leaving.intersection(verdict.anchors or ())) == 1
        ):
            raise Conflict(f"verdict {verdict.id} says that the two are one.")
    cutting.apply(edit, [cut], _ACTOR)
    records.save(
        edit.tx, [Record(id=edit.new_id("r"), kind="split", left=cut.kept, right=cut.target, actor=_ACTOR)]
    )
    match = Match(cut.kept, event.score or 0.0, reasons.decode(event.evidence))
    queueing.enqueue(edit, {pair_of(cut.kept, cut.target): match})
    revisiting.hold(edit, [(cut.kept, part.id), (cut.target, part.id)])
    names = names_of(edit, [cut.kept, cut.target])
    part.detached.append(change(names, cut.kept, cut.target, event.score, event.id))


def _reattach(edit: Edit, event: Record, part: Run) -> None:
    (entity, _), (detached, _) = edit.follow([event.left, str(event.right)])
    if entity != detached:
        if detached != event.right:
            raise Conflict(f"what it took out has since been merged into {detached}.")
        # A verdict about it may rest on its being apart.
        if standing := records.verdicts(edit.tx, [detached]):
            raise Conflict(f"verdict {standing[0].id} is about what it took out.")
        if any(pair.is_answer for pair in pairs.touching(edit.tx, [detached])):
            raise Conflict("a reviewer has answered about what it took out.")
        part.merged.append(change(names_of(edit, [entity, detached]), entity, detached, None, event.id))
        merging.merge(
            edit, [merging.event(edit, entity, detached, revisiting.compare(edit, entity, detached), _ACTOR)]
        )
        revisiting.hold(edit, [(entity, revisiting.PINNED)])
    event.undone = True
    records.save(edit.tx, [event])
