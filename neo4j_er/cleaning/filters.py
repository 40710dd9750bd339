"""Mentions that name no thing: junk, and the parts of a document."""

import re

from neo4j_er.cleaning.words import WORDS
from neo4j_er.config import Config
from neo4j_er.reading import Reading

_PERSONAL = WORDS["personal"]
_STOP = WORDS["stop"] | _PERSONAL
_ALPHANUMERIC = re.compile(r"[^\W_]")


class Junk:
    def __init__(self, config: Config) -> None:
        self._types = config.types
        self._enabled = config.junk.enabled
        self._listed = frozenset(name.casefold() for name in config.junk.names)
        self._placeholders = frozenset(name.casefold() for name in config.junk.placeholders)

    def reason(self, reading: Reading, raw_type: str | None) -> str | None:
        name = reading.name
        if not name:
            return "placeholder"
        if not self._enabled:
            return None
        lower = name.casefold()
        if lower in self._listed:
            return "listed_junk"
        if reading.keys:
            return None  # An identifier makes a thing of it, however poor its name.
        if raw_type and lower in (raw_type.strip().casefold(), (reading.type or "").casefold()):
            return "name_is_type"
        if lower in self._placeholders or not _ALPHANUMERIC.search(name):
            return None if self._is_title(reading) else "placeholder"
        return "stop_word" if lower in _STOP and not self._is_proper(reading, lower) else None

    def is_junk_alias(self, alias: str) -> bool:
        return self._enabled and alias.casefold() in _STOP and not _is_acronym(alias)

    def _is_title(self, reading: Reading) -> bool:
        """The film Unknown and the band !!! are things. A person called Unknown is not."""
        name, kind = reading.name, self._types.kind(reading.type)
        if self._types.is_generic(reading.type) or name.islower() or name.casefold() == "n/a":
            return False
        return kind in ("other", "unknown") or name.casefold() not in self._placeholders

    def _is_proper(self, reading: Reading, lower: str) -> bool:
        kind, is_acronym = self._types.kind(reading.type), _is_acronym(reading.name)
        if kind == "person" and lower in _PERSONAL:
            return is_acronym and lower in WORDS["acronyms"]
        if is_acronym:
            return True
        if self._types.is_generic(reading.type) or (kind == "organization" and lower in WORDS["collective"]):
            return False
        # Records are often all in lower case, and Such is a surname.
        return reading.name != lower or (bool(reading.properties) and lower not in _PERSONAL)


def _is_acronym(name: str) -> bool:
    return len(name) > 1 and name.isupper()


class Structure:
    def __init__(self, config: Config) -> None:
        section, self._types = config.structure, config.types
        # Raw spellings are compared, because a synonym may join Section to something that is no structure.
        structural = frozenset(map(_form, section.types if section.enabled else ()))
        asked_for = [type_ for type_ in config.ontology.types if _form(type_) in structural]
        self._structural = structural.difference(map(_form, asked_for))
        self._exempt = frozenset(map(config.types.canonical, (*section.exempt_types, *asked_for)))
        patterns = section.patterns if section.enabled else ()
        self._matchers = [re.compile(pattern, re.IGNORECASE).fullmatch for pattern in patterns]

    def reason(self, reading: Reading, raw_type: str | None) -> str | None:
        if raw_type and _form(raw_type) in self._structural:
            return "structure"
        for matches in self._matchers:
            if matches(reading.name):
                named = self._types.kind(reading.type) in ("person", "organization", "location")
                return None if named or reading.type in self._exempt else "structure"
        return None


def _form(type_: str) -> str:
    return type_.casefold().replace("_", "").replace(" ", "").replace("-", "")
