"""Which node of a cluster stays live: the best connected, unless its entity is older than the call.

An older one stays because `undo` of this run alone must leave that node live, as it found it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from neo4j_er.identity.decisions import Placement
from neo4j_er.operations.adoption.tally import Outcome
from neo4j_er.results import Change
from neo4j_er.store.hosts import Sighting


@dataclass(slots=True)
class _Survivor:
    id: str
    name: str
    degree: int  # with the edges of all that were merged into it


class Survivors:
    """The live node of each entity that a call founded in one tenant."""

    def __init__(self, nodes: Iterable[Sighting]) -> None:
        self._degrees = {node.element: node.degree for node in nodes}
        self._of: dict[str, _Survivor] = {}  # by each id that its entity has had
        self._merged: list[Change] = []
        self._queued: list[Change] = []

    def heirs(self, placed: Mapping[str, Placement]) -> set[str]:
        """The element ids of the joining nodes that take their entity over."""
        known = {p.entity for p in placed.values()} & self._of.keys()
        most = {entity: self._of[entity].degree for entity in known}
        most |= {p.entity: self._degrees[element] for element, p in placed.items() if p.created}
        heirs = {}
        for element, p in placed.items():
            if p.entity in most and self._degrees[element] > most[p.entity]:
                heirs[p.entity], most[p.entity] = element, self._degrees[element]
        return set(heirs.values())

    def enter(self, outcome: Outcome) -> None:
        """Takes in a batch that is committed, and turns the merges of its heirs around."""
        for element, (entity, id, name) in outcome.founded.items():
            self._of[entity] = _Survivor(id, name, self._degrees[element])
        for element, merge in outcome.merged.items():
            if survivor := self._of.get(merge.entity):
                survivor.degree += self._degrees[element]
                if element in outcome.heirs:
                    survivor.id, merge.other = merge.other, survivor.id
                    survivor.name, merge.other_name = merge.other_name, survivor.name
                    self._of[survivor.id] = survivor
        self._merged += outcome.merged.values()
        self._queued += outcome.queued

    def rename(self) -> None:
        """Makes each change name the nodes that are live in the end."""
        for change in (*self._merged, *self._queued):
            if survivor := self._of.get(change.entity):
                change.entity, change.name = survivor.id, survivor.name
        for change in self._queued:
            survivor = self._of[change.other]
            change.other, change.other_name = survivor.id, survivor.name
