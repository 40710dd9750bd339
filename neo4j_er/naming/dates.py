"""Dates that keep their precision."""

import re
from functools import lru_cache
from typing import Literal

from rapidfuzz.distance import OSA

from neo4j_er.naming.folding import plain
from neo4j_er.naming.vocabulary import WORDS, standard_forms

_MONTHS = standard_forms("months")
_YEAR_FIRST = re.compile(r"\+?(\d{4})(?:[-/.年] ?(\d\d?)(?:[-/.月] ?(\d\d?))?)?[月日]?(?:[T ]\d\d?:\d\d.*)?")
_COMPACT = re.compile(r"(\d{4})([01]\d)([0-3]\d)")
_YEAR_LAST = re.compile(r"(?:(\d\d?)[-/. ] ?)?(\d\d?)[-/. ] ?(\d{4})")
_PART = re.compile(r"\d+|[^\W\d_]+")


@lru_cache(maxsize=1 << 15)
def parse_date(text: str) -> str | None:
    """ "1951", "1951-03" or "1951-03-22"; None if the text is no date with a four-digit year.

    An impossible day or month is kept, since it is likely one slip away from the right one.
    03/04/1951 is read day first; `compare_dates` counts the other reading as a typo.
    """
    text = plain(text)
    if found := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return _written(*found.groups(""))
    if found := _YEAR_LAST.fullmatch(text):
        day, month, year = found.groups("")
        return (
            _written(year, day, month) if day and int(month) > 12 >= int(day) else _written(year, month, day)
        )
    return _from_words([part for part in _PART.findall(text.casefold()) if part not in WORDS["date filler"]])


def compare_dates(a: str, b: str) -> Literal["equal", "coarser", "typo", "different"]:
    """Compare two results of `parse_date`. A typo is one slip in a full date, or day and month swapped."""
    if a == b:
        return "equal"
    if a.startswith(b) or b.startswith(a):
        return "coarser"
    if len(a) == len(b) == 10 and (OSA.distance(a, b) == 1 or a == f"{b[:4]}-{b[8:]}-{b[5:7]}"):
        return "typo"
    return "different"


def _from_words(parts: list[str]) -> str | None:
    years = [part for part in parts if part.isdecimal() and len(part) == 4]
    days = [part for part in parts if part.isdecimal() and len(part) < 3]
    months = [_MONTHS[part] for part in parts if part in _MONTHS]
    if len(years) != 1 or not len(days) <= len(months) <= 1 or len(days) + len(months) + 1 != len(parts):
        return None
    return _written(years[0], "".join(months), "".join(days))


def _written(year: str, month: str, day: str) -> str | None:
    """A zero stands for a part that is not known."""
    if year in ("0000", "9999"):
        return None
    if not month.strip("0"):
        return year
    return f"{year}-{month:0>2}-{day:0>2}" if day.strip("0") else f"{year}-{month:0>2}"
