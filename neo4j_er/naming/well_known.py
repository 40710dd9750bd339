"""Countries, states, cities and bodies that are known by several names."""

from functools import cache
from typing import Literal, NamedTuple

from neo4j_er.naming.frequency import is_cyrillic
from neo4j_er.naming.model import Kind
from neo4j_er.naming.spelling import stem
from neo4j_er.naming.vocabulary import lines


class Known(NamedTuple):
    key: str
    table: Literal["place", "body"]


_FILES: dict[str, Literal["place", "body"]] = {"countries": "place", "cities": "place", "bodies": "body"}


def _entry(words: list[str]) -> str:
    return "".join(map(stem, words)) if is_cyrillic(words[0]) and len(words[0]) > 3 else "".join(words)


@cache
def _table() -> dict[str, Known]:
    """Names without spaces. A name in capitals is a code, and is entered in capitals."""
    table: dict[str, Known] = {}
    for file, sort in _FILES.items():
        for line in lines(file):
            names = line.split("|")
            known = Known(names[0].replace(" ", ""), sort)
            for name in names:
                table[_entry(name.split()) if is_cyrillic(name) else name.replace(" ", "")] = known
    return table


def look_up(words: list[str], kind: Kind, *, capitals: bool) -> Known | None:
    """What the words name. A code that is also a word ("US", "WHO") needs capitals or a fitting kind."""
    entry = _entry(words)
    if known := _table().get(entry):
        return known
    known = _table().get(entry.upper())
    if (
        known
        and kind != "other"
        and (kind == ("location" if known.table == "place" else "organization") or capitals)
    ):
        return known
    return None
