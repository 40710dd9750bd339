"""From a summary of mentions to what their entity says."""

from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from neo4j_er.config import Config
from neo4j_er.naming import Kind
from neo4j_er.projection.descriptions import joined
from neo4j_er.projection.names import fullest_name, role_of
from neo4j_er.projection.properties import losing_values, winning_values
from neo4j_er.projection.storable import label_of, storable
from neo4j_er.projection.summary import Summary

CORE_FIELDS = (
    "name",
    "canonical_name",
    "type",
    "aliases",
    "descriptors",
    "description",
    "confidence",
    "type_normalized_from",
)
_BORDERLINE_PENALTY = 0.05
_LOWEST_AFTER_PENALTY = 0.1


class Projected(Struct, gc=False):
    """What an entity says."""

    name: str
    canonical_name: str
    type: str | None
    aliases: list[str]
    descriptors: list[str]
    description: str | None
    confidence: float
    type_normalized_from: str | None
    keys: dict[str, list[str]]
    properties: dict[str, Any]

    @property
    def label(self) -> str | None:
        """The type as a label that is safe in a query and none of ours."""
        return label_of(self.type) if self.type else None

    def core(self) -> dict[str, Any]:
        """The node's fixed fields. `aliases` is always a list; any other is None where absent."""
        return {
            "name": self.name,
            "canonical_name": self.canonical_name,
            "type": self.type,
            "aliases": self.aliases,
            "descriptors": self.descriptors or None,
            "description": self.description,
            "confidence": self.confidence,
            "type_normalized_from": self.type_normalized_from,
        }

    def extras(self) -> dict[str, Any]:
        """Its keys and properties as node properties. Where both have one name, the key keeps it."""
        if not (self.keys or self.properties):
            return {}
        news = [
            (name, value) for name, value in self.properties.items() if value not in self.keys.get(name, ())
        ]
        return storable([*self.keys.items(), *news], CORE_FIELDS)


def project(summary: Summary, config: Config) -> Projected:
    """The entity of the mentions in a summary, which must have at least one."""
    type_ = _type(summary, config)
    kind = config.types.kind(type_)
    name = _name(summary, kind)
    aliases, descriptors = _other_names(summary, name, kind)
    return Projected(
        name,
        _canonical_name(summary.canonical_names, name),
        type_,
        aliases,
        descriptors,
        joined(summary.descriptions),
        _confidence(summary),
        (summary.types[type_][2] or None) if type_ else None,
        {kind: sorted(values) for kind, values in sorted(summary.keys.items())} if summary.keys else {},
        winning_values(summary.properties) if summary.properties else {},
    )


def public_fields(summary: Summary, config: Config) -> dict[str, Any]:
    """The entity as verbs return it, but for its id."""
    fields = asdict(project(summary, config))
    del fields["type_normalized_from"]
    return fields | {"mention_count": summary.count}


def other_values(summary: Summary) -> dict[str, list[tuple[Any, str]]]:
    """The values that lost, each with its latest source, the runner-up first. Nested names are dotted."""
    others: dict[str, list[tuple[Any, str]]] = {}
    for path, value, source in losing_values(summary.properties):
        others.setdefault(path, []).append((value, source))
    return others


def _type(summary: Summary, config: Config) -> str | None:
    if len(summary.types) < 2:
        return next(iter(summary.types), None)
    return max(
        (not config.types.is_generic(type_), count > 0, not refined_from, confidence, count, type_)
        for type_, (confidence, count, refined_from) in summary.types.items()
    )[-1]


def _name(summary: Summary, kind: Kind) -> str:
    if summary.rename:
        return summary.rename[1]
    if len(summary.names) == 1:
        return next(iter(summary.names))
    used = {name: count for name, count in summary.names.items() if count}
    wanted = {name: count for name, count in used.items() if name not in summary.dropped_aliases}
    return fullest_name(wanted or used or summary.names, kind)


def _canonical_name(counts: dict[str, int], name: str) -> str:
    if len(counts) < 2:
        return next(iter(counts), name)
    return max(counts, key=lambda other: (counts[other], other == name, len(other), other))


def _other_names(summary: Summary, name: str, kind: Kind) -> tuple[list[str], list[str]]:
    if not summary.aliases and len(summary.names) == 1 and name in summary.names:
        return [], []
    dropped = {alias.casefold() for alias in summary.dropped_aliases}
    said = summary.aliases.union(other for other, count in summary.names.items() if count)
    others = sorted(other for other in said if other != name and other.casefold() not in dropped)
    roles = {other: role_of(other, kind, not name.islower()) for other in others}
    return (
        [other for other in others if roles[other] == "name"],
        [other for other in others if roles[other] == "descriptor"],
    )


def _confidence(summary: Summary) -> float:
    highest = 1.0 if summary.confidence is None else summary.confidence
    if not summary.borderline:
        return highest
    return min(highest, max(_LOWEST_AFTER_PENALTY, round(highest - _BORDERLINE_PENALTY, 12)))
