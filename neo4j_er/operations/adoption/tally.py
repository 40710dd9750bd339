"""What a run did, or would do."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from heapq import nlargest
from typing import NamedTuple, Self

from neo4j_er.identity.decisions import Match, Placement
from neo4j_er.operations.adoption.reading import Batch
from neo4j_er.operations.preparing import Item
from neo4j_er.operations.workspace import View
from neo4j_er.results import Adoption, Change, Cluster

_LARGEST = 20


class Founder(NamedTuple):
    entity: str
    id: str  # as reported: the entity's, or in a dry run the node's element id
    name: str


@dataclass(slots=True)
class Outcome:
    """Of one batch, by element id. A change's `other` is the batch's node."""

    heirs: set[str] = field(default_factory=set)
    founded: dict[str, Founder] = field(default_factory=dict)
    merged: dict[str, Change] = field(default_factory=dict)
    queued: list[Change] = field(default_factory=list)

    @classmethod
    def of(
        cls,
        view: View,
        items: Sequence[Item],
        placed: Mapping[str, Placement],
        ids: Mapping[str, str],
        heirs: set[str],
    ) -> Self:
        outcome = cls(heirs)
        for mention in (mention for item in items for mention in item.document.mentions):
            placement, id = placed[mention.id], ids[mention.id]
            if placement.joined:
                outcome.merged[mention.id] = _change(view, placement.joined, id, mention.name)
            else:
                outcome.founded[mention.id] = Founder(placement.entity, id, mention.name)
            outcome.queued += [_change(view, x, placement.entity, mention.name) for x in placement.doubts]
        return outcome


def _change(view: View, match: Match, other: str, name: str) -> Change:
    return Change(
        entity=match.entity,
        name=view.pool.profiles[match.entity].leading[0][1:],  # A label starts with a letter for its type.
        other=other,
        other_name=name,
        confidence=round(match.confidence, 4),
    )


def add(run: Adoption, tenant: str, batch: Batch, outcome: Outcome) -> None:
    adopted = len(outcome.founded) + len(outcome.merged)
    unclaimed = sum(len(item.document.mentions) for item in batch.items) - adopted
    run.skipped = Counter(run.skipped) + batch.skipped + Counter(changed_meanwhile=unclaimed)
    if adopted:
        run.adopted += adopted
        run.tenants[tenant] = run.tenants.get(tenant, 0) + adopted
    run.merged += outcome.merged.values()
    run.queued += outcome.queued


def conclude(run: Adoption) -> None:
    run.skipped = dict(Counter(run.skipped).most_common())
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
