"""What is known of given names: their short forms and their usual gender."""

from functools import cache

from neo4j_er.naming.frequency import zipf
from neo4j_er.naming.vocabulary import groups, sections


@cache
def formal_names() -> dict[str, frozenset[str]]:
    """Each name that has or is a short form, with the names that it is or may be short for."""
    found: dict[str, set[str]] = {}
    for group in groups("nicknames") + groups("given_names"):
        for name in group:
            found.setdefault(name, set()).add(group[0])
    return {name: frozenset(formal) for name, formal in found.items()}


@cache
def _genders() -> dict[str, str]:
    return {name: gender for gender, names in sections("genders").items() for name in names}


def is_given_name(word: str) -> bool:
    # The list of short forms also holds plain words, such as "west".
    return word in _genders() or (word in formal_names() and zipf(word) < 5)


def differ_in_gender(one: str, other: str) -> bool:
    return {_genders().get(one), _genders().get(other)} == {"f", "m"}
