"""The ways in which people write yes and no."""

import re
from functools import cache
from pathlib import Path

_FILE = Path(__file__).parent.parent / "data" / "formats" / "answers.txt"


def meaning_of(cell: str) -> str | None:
    """`yes`, `no` or `unsure`, or None for a spelling that is not known."""
    word = " ".join(re.split(r"[\s_-]+", cell.strip().lstrip("'").casefold()))
    if cell.strip().startswith("-"):  # -1 is true to some programs and false to others.
        return None
    return _meanings().get(re.sub(r"(?<=^[01])[.,]0+$", "", word))


@cache
def _meanings() -> dict[str, str]:
    lines = [line for line in _FILE.read_text("utf-8").splitlines() if line and not line.startswith("#")]
    rows = [line.split(", ") for line in lines]
    return {spelling: spellings[0] for spellings in rows for spelling in spellings}
