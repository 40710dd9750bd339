"""Affiliations and addresses: several names in one string, parted by commas."""

import re

from neo4j_er.naming.folding import split_words
from neo4j_er.naming.legal_forms import split_legal_form
from neo4j_er.naming.vocabulary import sections
from neo4j_er.naming.well_known import look_up

_CUES = sections("segments")
_SEPARATOR = re.compile(r"(?<!\d),|,(?!\d{3}\b)|;| - ")


def split_segments(text: str) -> tuple[str, ...]:
    """The parts of a plain text; none if it has but one. ", Inc." stays with what it follows."""
    parts: list[str] = []
    for part in filter(None, map(str.strip, _SEPARATOR.split(text))):
        if parts and split_legal_form(["x", *split_words(part)], company=False)[0] == ["x"]:
            parts[-1] += f" {part}"
        elif split_words(part):
            parts.append(part)
    return tuple(parts) if len(parts) > 1 else ()


def head_of(segments: tuple[str, ...]) -> str:
    """The first of the segments that sound most like a whole institution."""
    return max(segments, key=_standing)


def _standing(segment: str) -> int:
    words = split_words(segment)
    if not _CUES["street"].isdisjoint(words) and any(map(str.isdigit, words)):
        return 0
    if not _CUES["institution"].isdisjoint(words):
        return 5
    if not _CUES["department"].isdisjoint(words):
        return 1
    if split_legal_form(words, company=False)[1]:
        return 5
    if not _CUES["institute"].isdisjoint(words):
        return 4 if "technology" in words or "for" not in words else 3
    known = look_up(words, "location", capitals=False)
    return 1 if (known and known.table == "place") or words[-1].isdigit() else 3
