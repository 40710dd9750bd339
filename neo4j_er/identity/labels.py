"""A label is a name as a profile holds it: one letter that says how to read it, then its text."""

from functools import lru_cache
from typing import NamedTuple

from neo4j_er.naming import Kind, Name, parse_name

LETTERS: dict[Kind, str] = {"person": "p", "organization": "o", "location": "l", "other": "x", "unknown": "u"}
# A common noun of a generic type: read as "other", but filed where every type finds it.
IDEA = "c"
_KINDS: dict[str, Kind] = {letter: kind for kind, letter in LETTERS.items()} | {IDEA: "other"}


class Label(NamedTuple):
    name: Name
    exact: str
    """The block of the entities of this name and kind."""
    filed: frozenset[str]
    forms: tuple[str, ...]
    """Its exact blocks, each without the letter of a kind."""
    loose: tuple[str, ...]
    """The blocks of names that are only like it."""


@lru_cache(maxsize=1 << 16)
def read_label(label: str) -> Label:
    """Exact names are filed by kind, so that a crowd of one kind never hides a namesake of another."""
    name = parse_name(label[1:], _KINDS[label[0]])
    shelf = "u" if label[0] == IDEA else label[0]
    forms = tuple(key for key in name.search_keys if key.startswith("n:"))
    # Untyped, "Iron Works" loses its plural. As a firm's name or alias it is filed with it.
    if name.kind == "unknown" and any(word.endswith("s") for word in name.text.split()):
        forms = tuple(dict.fromkeys([*forms, parse_name(name.text, "organization").search_keys[0]]))
    return Label(
        name,
        shelf + forms[0],
        frozenset(shelf + key if key.startswith("n:") else key for key in name.index_keys),
        forms,
        tuple(key for key in name.search_keys if key not in forms),
    )
