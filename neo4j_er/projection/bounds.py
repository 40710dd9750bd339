"""Size limits that keep a fold independent of order.

What survives is chosen by the key alone, never by a count. A key that survives in the whole then survives
in every part, so whatever is tallied under it is exact.
"""

from collections.abc import Collection
from heapq import nlargest
from typing import Any

from neo4j_er.documents import MAX_VALUES


def _longest(texts: Collection[str], number: int) -> list[str]:
    return [text for _, text in nlargest(number, zip(map(len, texts), texts, strict=True))]


def trim_map(entries: dict[str, Any], limit: int = MAX_VALUES) -> None:
    if len(entries) > limit:
        for key in _longest(entries, len(entries) - limit):
            del entries[key]


def unite(texts: set[str], more: set[str]) -> None:
    texts |= more
    if len(texts) > MAX_VALUES:
        texts.difference_update(_longest(texts, len(texts) - MAX_VALUES))
