"""From assertions between mentions to edges between entities."""

from typing import Any

import msgspec
from msgspec import Struct

from neo4j_er.config import Config
from neo4j_er.projection.bounds import trim_map
from neo4j_er.projection.properties import json_text
from neo4j_er.projection.storable import storable

_OUR_FIELDS = frozenset({"support", "confidence", "weight", "first_seen", "last_seen", "predicate"})


class EdgeSummary(Struct, array_like=True):
    """The assertions behind one edge. Equal for equal assertions, however they were ordered or grouped."""

    support: int
    first_seen: int
    last_seen: int
    highest: float | None
    latest: dict[str, tuple[int, float, int, str]]  # when, how confidently, how fully and what (as JSON)

    @staticmethod
    def of(observed_at: int, confidence: float | None, properties: dict[str, Any]) -> "EdgeSummary":
        edge = EdgeSummary(1, observed_at, observed_at, None if confidence is None else confidence + 0.0, {})
        for name, value in properties.items():
            if value not in (None, ""):
                text = json_text(value)
                edge.latest[name] = (observed_at, edge.confidence, len(text), text)
        return edge

    @property
    def confidence(self) -> float:
        """The highest that an assertion gave; 1 if none gave any."""
        return 1.0 if self.highest is None else self.highest

    def absorb(self, other: "EdgeSummary") -> None:
        self.support += other.support
        self.first_seen = min(self.first_seen, other.first_seen)
        self.last_seen = max(self.last_seen, other.last_seen)
        if other.highest is not None:
            self.highest = max(other.highest, self.highest or 0.0)
        for name, claim in other.latest.items():
            self.latest[name] = max(claim, self.latest.get(name, claim))
        trim_map(self.latest)

    def properties(self) -> dict[str, Any]:
        """The latest value of each."""
        return {name: msgspec.json.decode(claim[-1]) for name, claim in sorted(self.latest.items())}

    def extras(self) -> dict[str, Any]:
        """Its properties as a relationship can store them, clear of our own."""
        return storable(self.properties().items(), _OUR_FIELDS) if self.latest else {}

    def encode(self) -> str:
        return _encode(self).decode()

    @staticmethod
    def decode(text: str) -> "EdgeSummary":
        return _decode(text)


def edges_of(subject: str, predicate: str, object: str, config: Config) -> list[tuple[str, str, str]]:
    """The start, type and end of each edge that an assertion gives, from the ids of its ends' entities."""
    if subject == object:
        return []
    folded = config.predicates.fold(predicate)
    if folded.symmetric:
        return [(min(subject, object), folded.edges[0][0], max(subject, object))]
    return [(object, type_, subject) if back else (subject, type_, object) for type_, back in folded.edges]


_encode = msgspec.json.Encoder(order="deterministic").encode
_decode = msgspec.json.Decoder(EdgeSummary).decode
