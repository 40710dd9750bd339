"""Many descriptions of one thing, as one text."""

import re

MAX_DESCRIPTION = 8_000
_KEPT = 100
_KEPT_CHARACTERS = 2 * MAX_DESCRIPTION
_MOSTLY = 0.7
# Chinese and Japanese have no spaces, so there each character is a word.
_WORD = re.compile(r"[\u2e80-\u9fff]|[^\W\u2e80-\u9fff]+")


def longest(descriptions: list[str]) -> list[str]:
    """The distinct ones, longest first, as far as they could matter."""
    kept, room = [], _KEPT_CHARACTERS
    for text in sorted(set(descriptions), key=lambda text: (-len(text), text))[:_KEPT]:
        if room <= 0:
            break
        kept.append(text)
        room -= len(text)
    return kept


def joined(descriptions: list[str]) -> str | None:
    """One a line. Given the longest first, leaves out each that an earlier one mostly covers."""
    if len(descriptions) < 2:
        return descriptions[0] if descriptions else None
    kept: dict[str, set[str]] = {}
    room = MAX_DESCRIPTION
    for text in descriptions:
        if len(text) <= room:
            words = set(_WORD.findall(text.casefold()))
            needed = _MOSTLY * len(words)
            if not any(len(words & earlier) >= needed for earlier in kept.values()):
                kept[text] = words
                room -= len(text) + 1
    return "\n".join(kept)
