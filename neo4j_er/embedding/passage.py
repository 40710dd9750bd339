"""The text that stands for a mention when it is embedded."""

from collections.abc import Iterable
from itertools import islice
from typing import TYPE_CHECKING

from neo4j_er.reading import Reading

if TYPE_CHECKING:
    from neo4j_er.config import Config

# Embedding costs by the token and is the dearest step of all, so each part is cut short.
_MOST_ITEMS = 4
_ITEM_LENGTH = 60
_DESCRIPTION_LENGTH = 300
_CONTEXT_LENGTH = 200


def passage(reading: Reading, config: "Config") -> str:
    """Name, type, aliases, description, property values, a few relations and context."""
    if config.matching.embed == "name":
        return reading.name
    aliases = _few(reading.aliases, _MOST_ITEMS)
    values = _few((str(v) for _, v in sorted(reading.properties.items()) if v is not None), 2 * _MOST_ITEMS)
    relations = _few(sorted({f"{x.predicate.replace('_', ' ').lower()} {x.name}" for x in reading.links}), 2)
    if not (reading.description or reading.context):
        # Mere words need no punctuation, which would be a third of their tokens.
        words = (reading.name, reading.type or "", *aliases, *values, *relations[:1])
        return " ".join(filter(None, words))
    parts = (
        f"{reading.name} ({reading.type})" if reading.type else reading.name,
        ", ".join(aliases),
        (reading.description or "")[:_DESCRIPTION_LENGTH],
        ", ".join(values),
        ", ".join(relations),
        _around(reading.name, reading.context or ""),
    )
    return ". ".join(filter(None, parts))


def _few(items: Iterable[str], count: int) -> list[str]:
    return [item[:_ITEM_LENGTH] for item in islice(items, count)]


def _around(name: str, context: str) -> str:
    start = min(context.find(name) - _CONTEXT_LENGTH // 3, len(context) - _CONTEXT_LENGTH)
    return context[max(0, start) :][:_CONTEXT_LENGTH]
