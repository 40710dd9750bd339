"""Properties folded over mentions: lists unite, maps merge, and of other values the latest wins."""

from collections import Counter
from collections.abc import Iterator
from typing import Any
from zlib import crc32

import msgspec
from msgspec import Struct

from neo4j_er.documents import MAX_VALUES
from neo4j_er.projection.bounds import trim_map

VALUES_KEPT = 8
_LIST, _MAP = "[]", "{}"
_encode = msgspec.json.Encoder(order="sorted").encode
_decode = msgspec.json.Decoder().decode

Claim = tuple[int, float, int, str, str]
"""When, how confidently, how fully, what (as JSON) and by which source. The greatest wins."""


class Slot(Struct, array_like=True, omit_defaults=True):
    """All that was said of one property."""

    claims: list[Claim]  # distinct values, the winner first; every list counts as [] and every map as {}
    items: dict[str, tuple[int, int, int]] = {}  # list items, each with the earliest place that it had
    fields: dict[str, "Slot"] = {}


def json_text(value: Any) -> str:
    return _encode(value).decode()


def slots_of(properties: dict[str, Any], when: int, confidence: float, source: str) -> dict[str, Slot]:
    slots = {name: _slot(value, when, confidence, source) for name, value in properties.items()}
    trim_map(slots)
    return slots


def _slot(value: Any, when: int, confidence: float, source: str) -> Slot:
    if isinstance(value, dict):
        return Slot([(when, confidence, 0, _MAP, source)], {}, slots_of(value, when, confidence, source))
    text = json_text(value)
    if isinstance(value, list) and not _is_point(value):
        return Slot([(when, confidence, 0, _LIST, source)], _items(value, when, crc32(text.encode())))
    return Slot([(when, confidence, len(text), text, source)])


def _is_point(values: list[Any]) -> bool:
    """Coordinates or a vector: one value, which uniting would destroy."""
    kinds = set(map(type, values))
    return float in kinds and kinds <= {int, float}


def _items(values: list[Any], when: int, digest: int) -> dict[str, tuple[int, int, int]]:
    """Repeats are numbered, so that a list said once comes back as it was given."""
    items = {}
    seen: Counter[str] = Counter()
    for place, text in enumerate(map(json_text, values[:MAX_VALUES])):
        items[f"{seen[text]} {text}"] = (when, digest, place)
        seen[text] += 1
    return items


def absorb_slots(slots: dict[str, Slot], others: dict[str, Slot]) -> None:
    for name, other in others.items():
        slot = slots.get(name) or slots.setdefault(name, Slot([]))
        best = {claim[3]: claim for claim in sorted(slot.claims + other.claims)}
        slot.claims = sorted(best.values(), reverse=True)[:VALUES_KEPT]
        for item, place in other.items.items():
            slot.items[item] = min(place, slot.items.get(item, place))
        trim_map(slot.items)
        absorb_slots(slot.fields, other.fields)
    trim_map(slots)


def winning_values(slots: dict[str, Slot]) -> dict[str, Any]:
    return {name: _value(slots[name], slots[name].claims[0][3]) for name in sorted(slots)}


def losing_values(slots: dict[str, Slot], prefix: str = "") -> Iterator[tuple[str, Any, str]]:
    """The dotted path, value and source of each value that another has beaten."""
    for name, slot in sorted(slots.items()):
        for *_, text, source in slot.claims[1:]:
            yield prefix + name, _value(slot, text), source
        if slot.claims[0][3] == _MAP:
            yield from losing_values(slot.fields, f"{prefix}{name}.")


def _value(slot: Slot, text: str) -> Any:
    if text == _MAP:
        return winning_values(slot.fields)
    if text == _LIST:
        ordered = sorted((place, item) for item, place in slot.items.items())
        return [_decode(item.partition(" ")[2]) for _, item in ordered]
    return _decode(text)
