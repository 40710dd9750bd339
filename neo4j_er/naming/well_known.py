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
    is_city: bool


_FILES: dict[str, Literal["place", "body"]] = {
    "regions": "place",
    "cities": "place",
    "countries": "place",
    "bodies": "body",
}
_KINDS = {"place": "location", "body": "organization"}


def _entry(words: list[str]) -> str:
    return "".join(map(_without_case, words) if is_cyrillic(words[0]) and len(words[0]) > 3 else words)


def _without_case(word: str) -> str:
    """The и of -ия stays, or Нигерия would be Нигер."""
    return stem(word) + "и" * word.endswith(("ия", "ии", "ию", "ией", "ія"))


@cache
def _table() -> dict[str, Known]:
    """Names without spaces. A later line that shares a name with an earlier one extends it."""
    table: dict[str, Known] = {}
    for file, sort in _FILES.items():
        for line in lines(file):
            names = line.split("|")
            entries = [_entry(name.split()) if is_cyrillic(name) else name.replace(" ", "") for name in names]
            shared = (table[entry] for entry in entries if entry in table and entry.isascii())
            known = next(shared, Known(names[0], sort, file == "cities"))
            for entry in entries:
                table.setdefault(entry, known)
    return table


def look_up(words: list[str], kind: Kind, *, capitals: bool) -> Known | None:
    """What the words name. A code that is also a word ("US", "WHO") needs capitals or a fitting kind."""
    entry, table = _entry(words), _table()
    if known := table.get(entry) or (table.get("?" + entry) if kind == "location" else None):
        return known
    known = table.get(entry.upper())
    if known and kind != "other" and (capitals or kind == _KINDS[known.table]):
        return known
    return None
