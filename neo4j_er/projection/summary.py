"""A set of mentions, folded to a bounded size."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from neo4j_er.projection.bounds import trim_map, unite
from neo4j_er.projection.descriptions import MAX_DESCRIPTION, longest
from neo4j_er.projection.properties import Slot, absorb_slots, slots_of
from neo4j_er.reading import Reading

NAMES_KEPT = 256

Vote = tuple[float, int, str]
"""For a type: the highest confidence, how many mentions, and what it was refined from ("" if stated)."""


class Summary(Struct, omit_defaults=True):
    """All that `project` needs. Equal for equal readings, however they were ordered or grouped."""

    count: int = 0
    names: dict[str, int] = {}
    canonical_names: dict[str, int] = {}
    types: dict[str, Vote] = {}
    aliases: set[str] = set()
    dropped_aliases: set[str] = set()
    rename: tuple[int, str] | None = None
    descriptions: list[str] = []
    confidence: float | None = None
    borderline: bool = False
    keys: dict[str, set[str]] = {}
    properties: dict[str, Slot] = {}

    @staticmethod
    def of(reading: Reading) -> "Summary":
        # A correction only repeats the entity's name and type, so it has no vote on either.
        votes = 0 if reading.renames or reading.dropped_aliases else 1
        confidence = None if reading.confidence is None else reading.confidence + 0.0
        sureness = 1.0 if confidence is None else confidence
        summary = Summary(1, confidence=confidence, borderline=reading.borderline)
        if reading.renames:
            summary.rename = (reading.observed_at, reading.name)
        else:
            summary.names[reading.name] = votes
            summary.canonical_names[reading.canonical_name or reading.name] = votes
        if reading.type:
            summary.types[reading.type] = (sureness * votes, votes, reading.type_normalized_from or "")
        if reading.description:
            summary.descriptions.append(reading.description[:MAX_DESCRIPTION])
        if reading.aliases or reading.dropped_aliases:
            unite(summary.aliases, set(reading.aliases))
            unite(summary.dropped_aliases, set(reading.dropped_aliases))
        if reading.keys:
            summary.keys = {kind: set(values) for kind, values in reading.keys.items()}
        if reading.properties:
            summary.properties = slots_of(reading.properties, reading.observed_at, sureness, reading.source)
        return summary

    @staticmethod
    def of_all(readings: Iterable[Reading]) -> "Summary":
        """Of one reading or more."""
        parts = map(Summary.of, readings)
        whole = next(parts)
        for part in parts:
            whole.absorb(part)
        return whole

    def absorb(self, other: "Summary") -> None:
        """Adds the other's mentions. The two share nothing afterwards."""
        self.count += other.count
        self.borderline |= other.borderline
        _add_counts(self.names, other.names)
        _add_counts(self.canonical_names, other.canonical_names)
        _add_votes(self.types, other.types)
        unite(self.aliases, other.aliases)
        unite(self.dropped_aliases, other.dropped_aliases)
        if other.rename:
            self.rename = max(other.rename, self.rename or other.rename)
        if other.confidence is not None:
            self.confidence = max(other.confidence, self.confidence or 0.0)
        if other.descriptions:
            self.descriptions = longest(self.descriptions + other.descriptions)
        for kind, values in other.keys.items():
            unite(self.keys.setdefault(kind, set()), values)
        trim_map(self.keys)
        absorb_slots(self.properties, other.properties)

    def encode(self) -> str:
        return _encode(self).decode()

    @staticmethod
    def decode(text: str) -> "Summary":
        return _decode(text)


def _add_counts(counts: dict[str, int], more: dict[str, int]) -> None:
    for name, count in more.items():
        counts[name] = counts.get(name, 0) + count
    trim_map(counts, NAMES_KEPT)


def _add_votes(votes: dict[str, Vote], more: dict[str, Vote]) -> None:
    for type_, (confidence, count, origin) in more.items():
        known = votes.get(type_, (confidence, 0, origin))
        votes[type_] = (max(confidence, known[0]), count + known[1], min(origin, known[2]))
    trim_map(votes, NAMES_KEPT)


_encode = msgspec.json.Encoder(order="deterministic").encode
_decode = msgspec.json.Decoder(Summary).decode
