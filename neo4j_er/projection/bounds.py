"""Size limits that keep a fold independent of order.

What survives is chosen by the key alone, never by a count. A key that survives in the whole then survives
in every part, so whatever is tallied under it is exact.
"""

from typing import Any

from neo4j_er.documents import MAX_VALUES


def _shortest_first(text: str) -> tuple[int, str]:
    return len(text), text


def trim_map(entries: dict[str, Any], limit: int = MAX_VALUES) -> None:
    if len(entries) > limit:
        for key in sorted(entries, key=_shortest_first)[limit:]:
            del entries[key]


def unite(texts: set[str], more: set[str]) -> None:
    texts |= more
    if len(texts) > MAX_VALUES:
        texts.difference_update(sorted(texts, key=_shortest_first)[MAX_VALUES:])
