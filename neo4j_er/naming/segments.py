"""Affiliations and addresses: several names in one string, parted by commas."""

import re
from functools import lru_cache

from neo4j_er.naming.folding import split_words
from neo4j_er.naming.legal_forms import split_legal_form
from neo4j_er.naming.model import Kind
from neo4j_er.naming.vocabulary import sections
from neo4j_er.naming.well_known import look_up

_CUES = sections("segments")
INSTITUTIONS = _CUES["institution"] | _CUES["institute"]
_ALL_CUES = frozenset[str]().union(*_CUES.values())
_STREET, _PART_OR_PLACE, _OTHER, _INSTITUTE, _INSTITUTION = range(5)
_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d{3}\b)|;| - ")


def read_segments(text: str, kind: Kind) -> tuple[tuple[str, ...], str, tuple[str, ...]]:
    """The parts of a plain text, its head and its locality; all empty if it has but one part."""
    parts = _split(text) if kind != "other" and ("," in text or ";" in text) else ()
    if len(parts) < 2:
        return (), "", ()
    standings = [_standing(part) for part in parts]
    is_affiliation = kind == "organization" or (kind == "unknown" and max(standings) > _OTHER)
    head = standings.index(max(standings)) if is_affiliation else 0
    return parts, parts[head], next(filter(None, map(_town, parts[head + 1 :])), ())


def _split(text: str) -> tuple[str, ...]:
    """ ", Inc." stays with what it follows."""
    parts: list[str] = []
    for part in map(str.strip, _SEPARATOR.split(text)):
        if not (words := split_words(part)):
            continue
        if parts and split_legal_form(["name", *words], company=False)[0] == ["name"]:
            parts[-1] += f" {part}"
        else:
            parts.append(part)
    return tuple(parts)


def _town(segment: str) -> tuple[str, ...]:
    """The segment's words, unless it is a street, an institution, a code, a state or a country."""
    words = [word for word in split_words(segment) if word.isalpha() and len(word) > 2]
    if not words or not _ALL_CUES.isdisjoint(split_words(segment)):
        return ()
    known = look_up(words, "location", capitals=False)
    if known and not known.is_city:
        return ()
    return tuple(known.key.split() if known else words)


@lru_cache(maxsize=1 << 12)
def _standing(segment: str) -> int:
    """How much a segment sounds like a whole institution."""
    words = split_words(segment)
    if not _CUES["street"].isdisjoint(words) and any(map(str.isdigit, words)):
        return _STREET
    if not _CUES["institution"].isdisjoint(words):
        return _INSTITUTION
    if not _CUES["department"].isdisjoint(words):
        return _PART_OR_PLACE
    if split_legal_form(words, company=False)[1]:
        return _INSTITUTION
    if not _CUES["institute"].isdisjoint(words):
        return _OTHER if "for" in words else _INSTITUTE
    known = look_up(words, "location", capitals=False)
    return _PART_OR_PLACE if (known and known.table == "place") or words[-1].isdigit() else _OTHER
