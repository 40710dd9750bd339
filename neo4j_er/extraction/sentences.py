"""Where sentences end, well enough to cut text and to quote it."""

import re
from itertools import pairwise

MAX_CONTEXT = 300
# A stop after an initial or a short capitalised word, as in "Dr. Okoro", ends nothing.
_END = re.compile(
    r"""(?<!\b[A-Z])(?<!\b[A-Z][a-z])(?<!\bMrs)(?<!\bProf)(?<!\bInc)(?<!\bLtd)(?<!\bCorp)
        [.!?]["”’)]?\s+(?![a-z\s]) | [。！？]\s* | \n[ \t]*\n\s*""",
    re.VERBOSE,
)


def sentences(text: str) -> list[str]:
    """Each with the white space after it, so that together they are the text."""
    ends = [0, *(end.end() for end in _END.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(ends) if end > start]


def context_at(text: str, position: int) -> str:
    """The sentence at a position, or the part of it around there."""
    for sentence in sentences(text):
        if position < len(sentence):
            start = max(0, min(position - MAX_CONTEXT // 2, len(sentence) - MAX_CONTEXT))
            return " ".join(sentence[start : start + MAX_CONTEXT].split())
        position -= len(sentence)
    return ""


def find_name(name: str, text: str) -> re.Match[str] | None:
    """Its first whole occurrence, however it is spaced, and in another case only if not in its own."""
    words = r"\s+".join(map(re.escape, name.split()))
    pattern = rf"(?<![A-Za-z0-9]){words}(?![A-Za-z0-9])"
    return (re.search(pattern, text) or re.search(pattern, text, re.IGNORECASE)) if words else None
