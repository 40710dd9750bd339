"""What a run did, or would do."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import Self

from neo4j_er.identity.decisions import Match, Placement
from neo4j_er.operations.preparing import Item
from neo4j_er.operations.workspace import View
from neo4j_er.results import Adoption, Change, Cluster
from neo4j_er.store.records import Record

_LARGEST = 20

Founders = dict[str, tuple[str, str]]  # the element id and name of each new entity's node


@dataclass(slots=True)
class Outcome:
    """Of one batch. A change's `other` is the batch's node."""

    nodes: int
    founded: Founders = field(default_factory=dict)
    merged: list[Change] = field(default_factory=list)
    queued: list[Change] = field(default_factory=list)

    @classmethod
    def of(
        cls, view: View, items: Sequence[Item], placed: Mapping[str, Placement], events: Mapping[str, Record]
    ) -> Self:
        outcome = cls(len(placed))
        for mention in (mention for item in items for mention in item.document.mentions):
            placement, event = placed[mention.id], events.get(mention.id)
            if placement.joined:
                node = str(event.right) if event else mention.id
                outcome.merged.append(_change(view, placement.joined, node, mention.name, event))
            else:
                outcome.founded[placement.entity] = mention.id, mention.name
            outcome.queued += [_change(view, x, placement.entity, mention.name) for x in placement.doubts]
        return outcome


def _change(view: View, match: Match, other: str, name: str, event: Record | None = None) -> Change:
    return Change(
        entity=match.entity,
        name=view.pool.profiles[match.entity].leading[0][1:],  # A label starts with a letter for its type.
        other=other,
        other_name=name,
        confidence=round(match.confidence, 4),
        event=event.id if event else None,
    )


def add(run: Adoption, tenant: str, outcome: Outcome, founders: Founders) -> None:
    run.adopted += outcome.nodes
    run.tenants[tenant] = run.tenants.get(tenant, 0) + outcome.nodes
    run.merged += outcome.merged
    run.queued += outcome.queued
    founders |= outcome.founded
    for change in (*outcome.merged, *outcome.queued):
        element, change.name = founders.get(change.entity, (change.entity, change.name))
        if run.dry_run:
            change.entity, change.other = element, founders.get(change.other, [change.other])[0]


def conclude(run: Adoption) -> None:
    run.largest = _largest(run.merged)
    run.merged.sort(key=lambda change: change.confidence or 0)
    run.queued.sort(key=lambda change: -(change.confidence or 0))


def _largest(merges: Iterable[Change]) -> list[Cluster]:
    clusters: dict[str, list[Change]] = {}
    for merge in merges:
        clusters.setdefault(merge.entity, []).append(merge)
    return [
        Cluster(
            entity=entity,
            size=len(found) + 1,
            names=list(dict.fromkeys([found[-1].name, *(merge.other_name for merge in found)])),
        )
        for entity, found in nlargest(_LARGEST, clusters.items(), key=lambda entry: len(entry[1]))
    ]
