"""Cells as spreadsheets see them: what would run as a formula, and what stands for no value."""

import re

# The full-width signs count too: spreadsheets in East Asian locales read them as the plain ones.
_FORMULA = r"(?:\s*[=+\-@＝＋－＠]|[\t\r])"
_STARTS_FORMULA = re.compile(_FORMULA)
_GUARD = re.compile(rf"\A'(?={_FORMULA})")


def is_formula(cell: str) -> bool:
    return _STARTS_FORMULA.match(cell) is not None


def guarded(cell: str) -> str:
    return f"'{cell}" if is_formula(cell) else cell


def unguarded(cell: str) -> str:
    return _GUARD.sub("", cell)


def is_no_value(cell: str) -> bool:
    """How people, spreadsheets and data frames write that there is none."""
    return re.fullmatch(r"#?n/?a|nan|nat|null|none|[-?]?", cell, re.IGNORECASE) is not None
