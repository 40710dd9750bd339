"""Where mentions ended up, and why two entities are not one."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Self

from neo4j_er.formats.labels import MentionKey
from neo4j_er.identity.clustering import Clusters
from neo4j_er.identity.decisions import Pair, pair_of
from neo4j_er.identity.matcher import Matcher
from neo4j_er.identity.pool import Pool
from neo4j_er.reading import Reading


class Outcome:
    """A mention that was set aside has no entity."""

    def __init__(
        self,
        entity_of: Mapping[MentionKey, str],
        pending: Mapping[Pair, float],
        readings: Iterable[Reading],
        matcher: Matcher,
    ) -> None:
        self.entity_of = entity_of
        self.pending = pending
        self._readings = readings
        self._matcher = matcher
        self._shortlists: dict[str, set[str]] = {}

    @classmethod
    def of(cls, clusters: Clusters, matcher: Matcher) -> Self:
        members = clusters.members
        entity_of = {(x.source, x.mention): entity for entity, readings in members.items() for x in readings}
        pending = {pair: match.confidence for pair, match in clusters.pending.items()}
        return cls(entity_of, pending, [x for readings in members.values() for x in readings], matcher)

    def were_weighed(self, a: str | None, b: str | None) -> bool:
        """Whether blocking brings the two together. What only a vector proposed counts if it was queued."""
        if a is None or b is None:
            return False
        return a == b or pair_of(a, b) in self.pending or b in self._shortlist(a) or a in self._shortlist(b)

    def why_apart(self, a: str | None, b: str | None) -> str:
        if a is None or b is None:
            return "set aside by cleaning"
        if pair_of(a, b) in self.pending:
            return f"queued at {self.pending[pair_of(a, b)]:.2f}"
        match = self._matcher.compare(self._pool.profiles[a], self._pool.profiles[b], self._pool)
        if match.veto:
            return f"veto: {self._matcher.describe(match.veto)}"
        return "scored too low" if self.were_weighed(a, b) else "never a candidate"

    def _shortlist(self, entity: str) -> set[str]:
        if entity not in self._shortlists:
            self._shortlists[entity] = set(self._matcher.shortlist(self._pool.profiles[entity], self._pool))
        return self._shortlists[entity]

    @cached_property
    def _pool(self) -> Pool:
        pool = Pool()
        for reading in self._readings:
            entity = self.entity_of[reading.source, reading.mention]
            enter = pool.absorb if entity in pool.profiles else pool.create
            enter(entity, self._matcher.profile(reading, None))
        return pool
