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
    spellings: tuple[str, ...]
    """Its normal form, and if it has no type, the one that it would have as a firm's name."""


@lru_cache(maxsize=1 << 16)
def read_label(label: str) -> Label:
    """Exact names are filed by kind, so that a crowd of one kind never hides a namesake of another."""
    name = parse_name(label[1:], _KINDS[label[0]])
    shelf = "u" if label[0] == IDEA else label[0]
    # Untyped, "Iron Works" loses its plural. As a firm's name or alias it is filed with it.
    is_plural = name.kind == "unknown" and any(word.endswith("s") for word in name.text.split())
    spellings = (name.key, parse_name(name.text, "organization").key) if is_plural else (name.key,)
    exact = [key for key in name.search_keys if key.startswith("n:")]
    forms = tuple(dict.fromkeys([*exact, *("n:" + key for key in spellings[1:])]))
    return Label(
        name,
        shelf + forms[0],
        frozenset(shelf + key if key.startswith("n:") else key for key in name.index_keys),
        forms,
        tuple(key for key in name.search_keys if key not in forms),
        spellings,
    )
