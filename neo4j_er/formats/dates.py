"""Dates as people spell them, in ISO 8601."""

import re
from datetime import date, datetime, time
from functools import lru_cache
from typing import Literal

from dateutil import parser

from neo4j_er.errors import InputError, quoted
from neo4j_er.naming.dates import parse_date

Dates = Literal["day-first", "month-first", "as-written"]

_LONGEST = 64
# Below this, a number is more likely a year, a spreadsheet's day or 20260302 than a Unix time.
_EARLIEST_UNIX_TIME = 10**8
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?)?")
_TIME = re.compile(
    r"(?:T|,?\s+(?:at\s+)?)(\d\d?:\d\d(?::\d\d(?:\.\d+)?)?(?:\s*[AP]M)?)\s*(Z|UTC|GMT)?\s*([+-]\d\d?(?::?\d\d)?)?$",
    re.IGNORECASE,
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,?\s+", re.IGNORECASE)
_YEAR_LAST = re.compile(r"(\d\d?)([-/.]) ?(\d\d?)\2 ?([12]\d{3})")
_SHORT_YEAR = re.compile(r"\d\d?/\d\d?/\d\d|[0-3]\d\.[01]\d\.\d\d")
_SHORT_YEAR_IN_WORDS = re.compile(r"(\d\d?[- ][^\W\d]{3,9}[- ])(\d\d)")
_CODE = re.compile(r"\d+|\d{4}\.\d\.\d+|\d{4}\.\d+\.\d")


class UnclearDate(InputError):
    """It stops the file, since the other dates in it are likely written the same way."""


@lru_cache(maxsize=1 << 12)
def in_iso(text: str, dates: Dates | None) -> str | None:
    """None if the text is no full date. A time of midnight without a zone is left out."""
    if len(text) > _LONGEST or not re.search(r"\d", text):
        return None
    clock = _TIME.search(text)
    day = _day(_WEEKDAY.sub("", text[: clock.start()] if clock else text), dates)
    if day is None or clock is None:
        return day.isoformat() if day else None
    try:
        zone = clock[3] or ("+00:00" if clock[2] else "")
        moment = parser.parse(f"{clock[1]} {zone}", default=datetime.combine(day, time()))
        is_a_day = moment.tzinfo is None and moment.time() == time()
        return day.isoformat() if is_a_day else moment.isoformat().replace("+00:00", "Z")
    except ValueError:
        return None


def moment_in(value: object, dates: Dates | None) -> object:
    """A value of `observed_at` as a document takes it."""
    if not isinstance(value, str | int | float) or _ISO.fullmatch(text := str(value).strip()):
        return value.strip() if isinstance(value, str) else value
    if re.fullmatch(r"\d{9,}(\.\d+)?", text) and float(text) >= _EARLIEST_UNIX_TIME:
        return value
    if text and not (found := in_iso(re.sub(r"^([12]\d{3})(\d\d)(\d\d)$", r"\1-\2-\3", text), dates)):
        raise InputError(f"observed_at: {quoted(value)} is not a date; write 2026-03-22 or 2026-03-22T09:30Z")
    return found if text else None


def _day(text: str, dates: Dates | None) -> date | None:
    in_words = _SHORT_YEAR_IN_WORDS.fullmatch(text)
    if _SHORT_YEAR.fullmatch(text) or (in_words and parse_date(f"{in_words[1]}20{in_words[2]}")):
        raise UnclearDate(
            f"{quoted(text)} has no century; write years in full, or keep such cells with --dates as-written"
        )
    if found := _YEAR_LAST.fullmatch(text):
        return _ordered(text, int(found[1]), int(found[3]), int(found[4]), dates)
    written = (
        None
        if _CODE.fullmatch(text) or re.fullmatch(r"[\d\s]+|\d\d?\W+\d\d?\W+\d+", text)
        else parse_date(text)
    )
    return _valid(*map(int, written.split("-"))) if written and written.count("-") == 2 else None


def _ordered(text: str, first: int, second: int, year: int, dates: Dates | None) -> date | None:
    readings = {"day-first": _valid(year, second, first), "month-first": _valid(year, first, second)}
    possible = {day for day in readings.values() if day}
    if possible and dates in readings:
        if not readings[dates]:
            raise UnclearDate(f"{quoted(text)} is no date under --dates {dates}; correct it or the option")
        return readings[dates]
    if len(possible) > 1:
        raise UnclearDate(
            f"{quoted(text)} may be {readings['day-first']} or {readings['month-first']}; "
            "give --dates day-first or --dates month-first"
        )
    return next(iter(possible), None)


def _valid(year: int, month: int, day: int) -> date | None:
    try:
        return date(year, month, day)
    except ValueError:
        return None
