"""Extracted names and values in the shapes that Neo4j takes, clear of our own."""

from collections.abc import Container, Iterable
from functools import lru_cache
from typing import Any

from neo4j_er.config.phrases import spaced
from neo4j_er.projection.properties import json_text

_OUR_LABELS = frozenset({"Entity", "Mention", "Source", "Tombstone", "MergeEvent", "Verdict", "SetAside"})
_MAX_LABEL = 100
_INT64 = range(-(2**63), 2**63)


@lru_cache(maxsize=1 << 12)
def label_of(type_: str) -> str | None:
    label = "".join(word[0].upper() + word[1:] for word in spaced(type_).split())[:_MAX_LABEL]
    is_ours = label in _OUR_LABELS or (label.startswith("Er") and label[2:3].isupper())
    return f"Extracted{label}" if is_ours else label or None


def storable(entries: Iterable[tuple[str, Any]], reserved: Container[str]) -> dict[str, Any]:
    """Each value under its own name if that is free, else with `property_` before it until it is."""
    stored: dict[str, Any] = {}
    displaced = []
    for name, value in entries:
        if name in reserved or name in stored or name.startswith("er_") or "\0" in name:
            displaced.append((name, value))
        else:
            stored[name] = _storable(value)
    for name, value in displaced:
        free = "property_" + name.replace("\0", "")
        while free in stored:
            free = "property_" + free
        stored[free] = _storable(value)
    return stored


def _storable(value: Any) -> Any:
    if isinstance(value, list):
        fits = len(set(map(type, value))) < 2 and all(map(_is_scalar, value))
        return value if fits else json_text(value)
    return value if _is_scalar(value) else json_text(value)


def _is_scalar(value: Any) -> bool:
    return isinstance(value, str | float | bool) or (isinstance(value, int) and value in _INT64)
