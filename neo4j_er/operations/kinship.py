"""Who absorbed whom, and how a merge or a split changes that.

An entity and the tombstones merged into it form a tree. Each mention, and each edge, label and property
of a user's, has its home at one node of that tree and shows on its root. A merge or a split only says
which nodes get another parent and which mentions another home.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from neo4j_er.store.families import Relative

Family = Mapping[str, Relative]


class Parent(NamedTuple):
    id: str
    event: str


@dataclass(slots=True)
class Plan:
    parents: dict[str, Parent | None] = field(default_factory=dict)  # None makes a node a live entity
    homes: dict[str, str] = field(default_factory=dict)  # by mention

    def parent(self, family: Family, id: str) -> Parent | None:
        if id in self.parents:
            return self.parents[id]
        relative = family[id]
        return Parent(relative.parent, relative.event) if relative.parent and relative.event else None

    def root(self, family: Family, id: str) -> str:
        while parent := self.parent(family, id):
            id = parent.id
        return id

    def merges_above(self, family: Family, id: str) -> list[str]:
        """The events on the way from the root down to this node."""
        events = []
        while parent := self.parent(family, id):
            id = parent.id
            events.append(parent.event)
        return events[::-1]
