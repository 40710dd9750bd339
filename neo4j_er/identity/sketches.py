"""Bounded sets whose content does not depend on the order in which they were filled.

Each keeps the members that come first in one fixed order, so a member that is kept at the end was never
dropped on the way. A set of marks is ordered by the marks themselves, which are hashes.
"""

from collections.abc import Iterable, Mapping
from hashlib import blake2b
from typing import TypeVar
from zlib import crc32

Mark = TypeVar("Mark", int, str)
Value = TypeVar("Value")
Table = dict[str, frozenset[str]]

_WEIGHT_BITS = 3
_WEIGHT_MASK = (1 << _WEIGHT_BITS) - 1


def digest(text: str, size: int = 6) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=size).hexdigest()


def mark(text: str, weight: float = 0) -> int:
    """A 29-bit hash whose lowest bits say how much sharing it counts, from 0 to 7."""
    return crc32(text.encode(errors="replace")) >> 6 << _WEIGHT_BITS | min(int(weight), _WEIGHT_MASK)


def total_weight(marks: Iterable[int]) -> int:
    return sum([value & _WEIGHT_MASK for value in marks])


def lowest(marks: frozenset[Mark], limit: int) -> frozenset[Mark]:
    return marks if len(marks) <= limit else frozenset(sorted(marks)[:limit])


def united(a: frozenset[Mark], b: frozenset[Mark], limit: int) -> frozenset[Mark]:
    return a if b <= a else lowest(a | b, limit)


def sample(texts: frozenset[str], limit: int) -> frozenset[str]:
    return texts if len(texts) <= limit else frozenset(sorted(texts, key=_place)[:limit])


def sample_of_map(entries: dict[str, Value], limit: int) -> dict[str, Value]:
    return entries if len(entries) <= limit else {k: entries[k] for k in sorted(entries, key=_place)[:limit]}


def united_tables(a: Table, b: Mapping[str, frozenset[str]], rows: int, values: int) -> Table:
    """`a` itself if `b` adds nothing to it."""
    changed = {
        name: sample(found | a.get(name, found), values)
        for name, found in b.items()
        if name not in a or not found <= a[name]
    }
    return sample_of_map(a | changed, rows) if changed else a


def _place(text: str) -> tuple[int, str]:
    return crc32(text.encode(errors="replace")), text
