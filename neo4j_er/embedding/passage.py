"""The text that stands for a mention when it is embedded."""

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
    values = (str(value) for _, value in sorted(reading.properties.items()) if value is not None)
    relations = sorted({f"{link.predicate.replace('_', ' ').lower()} {link.name}" for link in reading.links})
    parts = (
        f"{reading.name} ({reading.type})" if reading.type else reading.name,
        ", ".join(alias[:_ITEM_LENGTH] for alias in reading.aliases[:_MOST_ITEMS]),
        (reading.description or "")[:_DESCRIPTION_LENGTH],
        ", ".join(value[:_ITEM_LENGTH] for value in islice(values, 2 * _MOST_ITEMS)),
        ", ".join(relation[:_ITEM_LENGTH] for relation in relations[:2]),
        _around(reading.name, reading.context or ""),
    )
    return ". ".join(filter(None, parts))


def _around(name: str, context: str) -> str:
    start = min(context.find(name) - _CONTEXT_LENGTH // 3, len(context) - _CONTEXT_LENGTH)
    return context[max(0, start) :][:_CONTEXT_LENGTH]
