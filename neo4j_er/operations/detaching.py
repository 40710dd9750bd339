"""Takes doubtful mentions out of their entities, to wait in the queue."""

from collections.abc import Collection, Mapping

from neo4j_er.identity.decisions import Detach, Match, Pair, pair_of
from neo4j_er.operations import cutting, revisiting
from neo4j_er.operations.workspace import Edit
from neo4j_er.store import records
from neo4j_er.store.records import Record


def detach(
    edit: Edit, detachments: Collection[Detach], merged: Mapping[str, str], actor: str, run: str | None = None
) -> tuple[list[Record], dict[Pair, Match]]:
    """Gives the splits, and the pairs to queue. `merged` has the survivors of rivals that are gone."""
    cuts = cutting.begin(edit, [each.entity for each in detachments])
    for each in detachments:
        cutting.take(edit, cuts[each.entity], each.mentions)
    cutting.apply(edit, list(cuts.values()), actor)
    events, doubts, holds = [], {}, []
    for each in detachments:
        target = cuts[each.entity].target
        event = Record(
            id=edit.new_id("r"), kind="split", left=each.entity, right=target, actor=actor, run=run
        )
        events.append(event)
        for doubt in each.doubts:
            rival = merged.get(doubt.entity, doubt.entity)
            doubts[pair_of(target, rival)] = doubt
            holds += [(id, f"{event.id}/{rival}") for id in (target, rival)]
    records.save(edit.tx, events)
    revisiting.hold(edit, holds)
    return events, doubts
