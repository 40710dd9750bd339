"""The ways in which people write yes and no."""

import re
import unicodedata
from functools import cache
from pathlib import Path

_FILE = Path(__file__).parent.parent / "data" / "formats" / "answers.txt"


def meaning_of(cell: str) -> str | None:
    """`yes`, `no` or `unsure`, or None for a spelling that is not known."""
    return _meanings().get(keyword(cell))


def keyword(cell: str) -> str:
    """Without case, width, a full stop or a decimal zero. The sign of -1 stays: programs disagree on it."""
    word = unicodedata.normalize("NFKC", cell).casefold().strip().lstrip("'").rstrip(".")
    return re.sub(r"(?<=^[01])[.,]0+$", "", re.sub(r"\b[\s-]+|_", " ", word))


@cache
def _meanings() -> dict[str, str]:
    lines = [line for line in _FILE.read_text("utf-8").splitlines() if line and not line.startswith("#")]
    rows = [line.split(", ") for line in lines]
    return {spelling: spellings[0] for spellings in rows for spelling in spellings}
