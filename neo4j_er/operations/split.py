"""`split`: a user takes a merge or a join back, or mentions out."""

from collections.abc import Iterable

from neo4j_er.errors import Conflict, InputError, NotFound, quoted
from neo4j_er.operations import cutting, detaching, queueing, revisiting, unmerging, verdicts
from neo4j_er.operations.arguments import check_signature, list_argument, mention_argument, text_argument
from neo4j_er.operations.cutting import Cut
from neo4j_er.operations.show import details
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Split
from neo4j_er.store import families, mentions, records
from neo4j_er.store.records import Record

_PREVIEWED = 50


def split(
    tenant: Tenant,
    id: str,
    named: Iterable[tuple[str, str]],
    sources: Iterable[str],
    actor: str,
    note: str | None,
    dry_run: bool,
) -> Split:
    text_argument("An id", id)
    check_signature(actor, note)
    wanted = [mention_argument(mention) for mention in list_argument("mentions", named)]
    sources = [sources] if isinstance(sources, str) else sources
    said_by = [text_argument("source", source) for source in list_argument("sources", sources)]

    def work(edit: Edit) -> Split:
        if wanted or said_by:
            cut, taken = _take(edit, edit.live(id), wanted, said_by)
        else:
            cut = (
                _undo_join(edit, id)
                if id.startswith("m-")
                else plan_unmerge(edit, _merge_event(edit, id), actor)
            )
            taken = cut.target
        done = _finish(edit, cut, taken, actor, note)
        if dry_run:
            done.preview = [details(edit, half, _PREVIEWED) for half in (done.kept, done.entity)]
        return done

    return tenant.write(work, commit=not dry_run)


def part(edit: Edit, entity: str, a: str, b: str, actor: str, note: str | None) -> Split:
    """Undoes the merge that first made these two ids lead to one entity."""
    cut = cutting.begin(edit, [entity])[entity]
    between = cut.lineage(a) ^ cut.lineage(b)
    unmerging.unmerge(edit, cut, max(between, key=lambda id: str(cut.family[id].event)), actor)
    if cut.plan.root(cut.family, a) == cut.plan.root(cut.family, b):
        raise Conflict(f"No one merge joined the two. `split` takes mentions out of {quoted(entity)}.")
    return _finish(edit, cut, cut.target, actor, note)


def plan_unmerge(edit: Edit, event: Record, actor: str) -> Cut:
    revived = families.absorbed_in(edit.tx, event.id)
    if event.undone or revived is None:
        raise Conflict(f"Merge {quoted(event.id)} is undone already, or its entities are gone.")
    entity = edit.live(revived)
    cut = cutting.begin(edit, [entity])[entity]
    unmerging.unmerge(edit, cut, revived, actor)
    return cut


def _merge_event(edit: Edit, id: str) -> Record:
    if id.startswith("e-"):
        raise InputError(
            f"{quoted(edit.live(id))} is an entity. Say which mentions or sources to take out of it, "
            "or give the id of a merge or a join, which `history` shows."
        )
    for record in records.read(edit.tx, [id]):
        if record.kind == "merge":
            return record
        if record.kind == "same" and record.event:
            return _merge_event(edit, record.event)
    raise NotFound(
        f"Tenant {quoted(edit.tx.tenant)} has no merge or join {quoted(id)}. `history` shows their ids."
    )


def _undo_join(edit: Edit, id: str) -> Cut:
    placement = mentions.placement(edit.tx, id)
    if not (placement and placement["entity"]):
        raise NotFound(f"Tenant {quoted(edit.tx.tenant)} has no join {quoted(id)}. `history` shows the ids.")
    (cut,) = cutting.begin(edit, [placement["entity"]]).values()
    unmerging.unjoin(edit, cut, next(member for member in cut.members if member.id == id))
    return cut


def _take(edit: Edit, entity: str, wanted: list[tuple[str, str]], sources: list[str]) -> tuple[Cut, str]:
    """Also gives the entity that will hold the mentions named."""
    cut = cutting.begin(edit, [entity])[entity]
    present = {(m.reading.source, m.reading.mention): m.id for m in cut.members}
    missing = [*(m for m in wanted if m not in present), *sorted(set(sources) - {s for s, _ in present})]
    if missing:
        raise NotFound(
            f"Entity {quoted(entity)} has no mention from {quoted(missing[0])}. `show` lists its mentions."
        )
    named, said_by = set(wanted), set(sources)
    taken = {id for mention, id in present.items() if mention in named or mention[0] in said_by}
    if not (rest := set(present.values()) - taken):
        raise InputError(f"Those are all the mentions of entity {quoted(entity)}, so nothing would stay.")
    # If what stays is a merged-away entity, both halves get their old ids and their users' data back.
    if cutting.revivable(cut, rest) or any(
        cutting.is_the_node(m, entity) for m in cut.members if m.id in taken
    ):
        cutting.take(edit, cut, rest)
        return cut, entity
    cutting.take(edit, cut, taken)
    return cut, cut.target


def _finish(edit: Edit, cut: Cut, taken: str, actor: str, note: str | None) -> Split:
    other = cut.kept if taken == cut.target else cut.target
    halves = {half: cut.half(half) for half in (other, taken)}
    revoked = cutting.apply(edit, [cut], actor)
    event = Record(id=edit.new_id("r"), kind="split", left=other, right=taken, actor=actor)
    verdict = Record(
        id=edit.new_id("r"),
        kind="different",
        left=other,
        right=taken,
        actor=actor,
        note=note,
        score=round(revisiting.compare(edit, other, taken).confidence, 4),
        event=event.id,
        anchors=mentions.founders(edit.tx, [(other, other), (taken, taken)]),
        mentions=cut.tied or None,
    )
    records.save(edit.tx, [event, verdict])
    verdicts.show_rejections(edit, halves)
    queued = _queue_ties(edit, cut, actor)
    revisiting.reweigh(edit, halves)
    return Split(
        id=event.id,
        kept=other,
        entity=taken,
        mentions=[(m.reading.source, m.reading.mention) for m in halves[taken]],
        verdict=verdict.id,
        revoked=revoked,
        queued=queued,
        tied=len(cut.tied) - queued,
    )


def _queue_ties(edit: Edit, cut: Cut, actor: str) -> int:
    """Puts tied mentions to review, and gives how many.

    The rule is that of `dream`, which leaves them in a large entity: there most of its mentions may tie.
    """
    waiting = set(cut.tied)
    while waiting:
        found = revisiting.weigh(edit, [cut.kept]).detachments
        if not (leaving := [each for each in found if waiting.issuperset(each.mentions)]):
            break
        _, doubts = detaching.detach(edit, leaving, {}, actor)
        queueing.enqueue(edit, doubts)
        waiting.difference_update(*(each.mentions for each in leaving))
    return len(cut.tied) - len(waiting)
