"""Ingest and dream, wholly in memory."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count, islice

import numpy as np

from neo4j_er.embedding import Encoder
from neo4j_er.embedding.passage import passage
from neo4j_er.embedding.vectors import Vector
from neo4j_er.identity.batch import place_batch
from neo4j_er.identity.decisions import Detach, Match, Member, Pair, Round, Subject, Ties, likeliest, pair_of
from neo4j_er.identity.matcher import Matcher
from neo4j_er.identity.pool import Pool
from neo4j_er.identity.profile import Profile, fingerprint
from neo4j_er.identity.revisit import revisit
from neo4j_er.reading import Reading


@dataclass(slots=True)
class Clusters:
    """Each entity's readings in the order given, and the pairs that await review."""

    members: dict[str, list[Reading]]
    pending: dict[Pair, Match]


def cluster(
    documents: Iterable[Sequence[Reading]], matcher: Matcher, encoder: Encoder | None, batch: int = 100
) -> Clusters:
    """Resolves the readings of each document, `batch` documents at a time. Their sources must differ."""
    memory, remaining = Memory(matcher, encoder), iter(documents)
    while some := list(islice(remaining, batch)):
        memory.ingest(some)
    memory.dream()
    return memory.clusters()


class Memory:
    """A whole tenant, and its own `Ledger`."""

    def __init__(self, matcher: Matcher, encoder: Encoder | None) -> None:
        self.pool = Pool()
        self._matcher, self._encoder = matcher, encoder
        self._numbers = count()
        self._names: set[str] = set()
        self._members: dict[str, list[Member]] = {}
        self._entity_of: dict[tuple[str, str], str] = {}
        self._queue: dict[str, dict[str, Match]] = {}
        self._held: dict[Pair, str] = {}

    def ingest(self, documents: Sequence[Sequence[Reading]]) -> None:
        vectors = iter(self._embed([reading for document in documents for reading in document]))
        batch = [
            [Subject(x, self._matcher.profile(x, next(vectors))) for x in document] for document in documents
        ]
        placements = place_batch(batch, self.pool, self._matcher, self._new_id)
        for subjects, placed in zip(batch, placements, strict=True):
            for subject, placement in zip(subjects, placed, strict=True):
                self._assign(
                    placement.entity, [Member(self._new_id(), subject.reading, subject.profile, False)]
                )
                for doubt in placement.doubts:
                    self._enqueue(placement.entity, doubt.entity, doubt)

    def dream(self) -> int:
        """Revisits every entity until nothing changes. Gives the number of merges and detachments."""
        entities, changes, rounds = set(self.pool.profiles), 0, count()
        while entities:
            found = revisit(entities, self.pool, self._matcher, self, next(rounds))
            changes += len(found.merges) + len(found.detachments)
            entities = self._apply(found) | found.again
        return changes

    def clusters(self) -> Clusters:
        return Clusters(
            {x: [m.reading for m in sorted(found, key=_age)] for x, found in self._members.items()},
            {(a, b): match for a, others in self._queue.items() for b, match in others.items() if a < b},
        )

    def gather(self, profiles: Sequence[Profile]) -> None:
        """The pool is complete already."""

    def nearest(self, profiles: Sequence[Profile]) -> Sequence[Sequence[str]]:
        queries = np.stack([profile.vector for profile in profiles if profile.vector is not None])
        return self.pool.nearest.find(
            self.pool.profiles, queries, self._matcher.NEAREST + 1, self._matcher.NEAR
        )

    def pending(self, entities: Collection[str]) -> Mapping[str, Sequence[str]]:
        queued = {entity: self._queue[entity].items() for entity in entities if entity in self._queue}
        return {x: likeliest({other: m.confidence for other, m in found}) for x, found in queued.items()}

    def ties(self, pairs: Collection[Pair]) -> Mapping[Pair, Ties]:
        predicates: dict[Pair, set[str]] = {}
        for entity in {a for a, _ in pairs}:
            for member in self._members[entity]:
                for link in member.reading.links:
                    if other := self._entity_of.get((member.reading.source, link.mention)):
                        predicates.setdefault((entity, other), set()).add(link.predicate)
        return {
            (a, b): Ties(
                predicates.get((a, b), ()), False, b in self._queue.get(a, ()), self._held.get((a, b))
            )
            for a, b in pairs
        }

    def members(self, entities: Collection[str]) -> Mapping[str, Sequence[Member]]:
        return {entity: self._members[entity] for entity in entities}

    def _new_id(self) -> str:
        return f"e{next(self._numbers):09}"

    def _embed(self, readings: list[Reading]) -> list[Vector | None]:
        if self._encoder is None:
            return [None] * len(readings)
        texts = {
            index: passage(reading, self._matcher.config)
            for index, reading in enumerate(readings)
            if self._matcher.needs_vector(reading, self._names)
        }
        vectors = dict(zip(texts, self._encoder.encode(list(texts.values())), strict=True))
        return [vectors.get(index) for index in range(len(readings))]

    def _assign(self, entity: str, members: list[Member]) -> None:
        self._members.setdefault(entity, []).extend(members)
        for member in members:
            self._entity_of[member.reading.source, member.reading.mention] = entity

    def _enqueue(self, a: str, b: str, match: Match) -> None:
        self._queue.setdefault(a, {})[b] = self._queue.setdefault(b, {})[a] = match

    def _apply(self, found: Round) -> set[str]:
        for a, b in found.unqueue:
            del self._queue[a][b], self._queue[b][a]
        for pair, match in found.queue.items():
            self._enqueue(*pair, match)
        changed = {entity for detach in found.detachments for entity in self._detach(detach)}
        return changed | {self._merge(*merge.pair) for merge in found.merges}

    def _merge(self, survivor: str, gone: str) -> str:
        self.pool.absorb(survivor, self.pool.profiles[gone])
        self.pool.remove(gone)
        self._assign(survivor, self._members.pop(gone))
        for other, match in self._queue.pop(gone, {}).items():
            del self._queue[other][gone]
            if other != survivor:
                self._enqueue(survivor, other, match)
        return survivor

    def _detach(self, detach: Detach) -> tuple[str, str]:
        members, new, mentions = self._members.pop(detach.entity), self._new_id(), set(detach.mentions)
        self._assign(detach.entity, [member for member in members if member.mention not in mentions])
        self._assign(new, [member for member in members if member.mention in mentions])
        self.pool.replace(detach.entity, self._fold(detach.entity))
        self.pool.create(new, self._fold(new))
        for doubt in detach.doubts:
            self._enqueue(new, doubt.entity, doubt)
            profiles = self.pool.profiles
            self._held[pair_of(new, doubt.entity)] = fingerprint(profiles[new], profiles[doubt.entity])
        return detach.entity, new

    def _fold(self, entity: str) -> Profile:
        first, *others = self._members[entity]
        profile = first.profile.copy()
        for member in others:
            profile.absorb(member.profile)
        return profile


def _age(member: Member) -> str:
    return member.mention
