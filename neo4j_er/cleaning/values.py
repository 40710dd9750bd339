"""A mention's fields without stray white space and placeholders."""

import re
from typing import Any

from neo4j_er.config import Config
from neo4j_er.documents import Mention
from neo4j_er.reading import Reading

# Joiners stay: they are part of the spelling in Persian and of emoji.
_INVISIBLE = re.compile("[\u00ad\u200b\u2060\ufeff]")


def tidy(text: str) -> str:
    return " ".join((text if text.isascii() else _INVISIBLE.sub("", text)).split())


class MentionReader:
    def __init__(self, config: Config) -> None:
        self._canonical = config.types.canonical
        self._placeholders = frozenset(text.strip().casefold() for text in config.junk.placeholders)

    def read(self, mention: Mention, source: str, observed_at: int) -> Reading:
        reading = Reading(
            name=tidy(mention.name),
            source=source,
            mention=mention.id,
            observed_at=observed_at,
            type=self._canonical(mention.type),
            description=(mention.description and self._text(mention.description)) or None,
            context=(mention.context and self._text(mention.context)) or None,
            confidence=mention.confidence,
        )
        if mention.aliases:
            reading.aliases = tuple(alias for alias in self._texts(mention.aliases) if alias != reading.name)
        if mention.keys:
            keys = ((kind, self._texts(values)) for kind, values in mention.keys.items())
            reading.keys = {kind: values for kind, values in keys if values}
        if mention.properties:
            reading.properties = self.properties(mention.properties)
        return reading

    def _is_placeholder(self, text: str) -> bool:
        return text.strip().casefold() in self._placeholders

    def properties(self, given: dict[str, Any]) -> dict[str, Any]:
        """Without placeholders and what they leave empty. A list keeps them, since places in it may count."""
        values = ((name, self.properties(v) if isinstance(v, dict) else v) for name, v in given.items())
        return {name: value for name, value in values if not self._says_nothing(value)}

    def _says_nothing(self, value: Any) -> bool:
        if isinstance(value, str):
            return self._is_placeholder(value)
        if isinstance(value, list):
            return all(map(self._says_nothing, value))
        return value is None or value == {}

    def _text(self, text: str) -> str | None:
        return None if self._is_placeholder(text) else text.strip()

    def _texts(self, texts: list[str]) -> list[str]:
        return [text for text in dict.fromkeys(map(tidy, texts)) if text and not self._is_placeholder(text)]
