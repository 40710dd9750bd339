"""Which of an entity's names is its name."""

from functools import lru_cache
from typing import Literal

from neo4j_er.naming import Kind, Name, is_descriptor, is_title, parse_name
from neo4j_er.naming.titles import ALSO_NAMES
from neo4j_er.projection.slips import slips_among

_CANDIDATES = 12


@lru_cache(maxsize=1 << 16)
def role_of(text: str) -> Literal["name", "descriptor", "title"]:
    return "title" if is_title(text) else "descriptor" if is_descriptor(text) else "name"


def fullest_name(counts: dict[str, int], kind: Kind) -> str:
    """The fullest proper form among the commonest, given how many mentions use each."""
    ranked = sorted(counts, key=lambda text: (-counts[text], -len(text), text))
    proper = [text for text in ranked if role_of(text) == "name"][:_CANDIDATES]
    if len(proper) < 2:
        return (proper or ranked)[0]
    names = [parse_name(text, kind) for text in proper]
    slips, epithets = slips_among(names, counts), _epithets(names, counts)

    def rank(name: Name) -> tuple[object, ...]:
        is_sound = slips.isdisjoint(name.tokens), name.is_full, name.text not in epithets
        return *is_sound, *_fullness(name), *_polish(name), counts[name.text], _brevity(name)

    return max(names, key=rank).text


def _epithets(names: list[Name], counts: dict[str, int]) -> set[str]:
    """A person's long forms that are not their name: "Iron Chancellor", "Ohio Senator Ann Reyes"."""
    people = [name for name in names if name.is_personal and name.is_full]
    support = {
        name.text: sum(counts[other.text] for other in names if not set(name.tokens).isdisjoint(other.tokens))
        for name in people
    }
    return {
        name.text
        for name in people
        if 2 * support[name.text] <= max(support.values())
        or any(token not in ALSO_NAMES and role_of(token) != "name" for token in name.tokens)
    }


def _is_address(name: Name) -> bool:
    """Longer without being fuller. "Paris, Texas" is not one."""
    return len(name.segments) > (2 if name.kind == "location" else 0)


def _fullness(name: Name) -> tuple[int, ...]:
    letters = 0 if _is_address(name) else sum(map(len, name.tokens))
    return not name.is_opaque, letters, bool(name.generation or name.legal_form)


def _polish(name: Name) -> tuple[int, ...]:
    """Between spellings of the same words."""
    text = name.text
    return (
        not (name.titles and name.is_full) and not name.stated_acronym,
        not (name.is_personal and "," in text and not name.generation),
        not text.islower() and (name.is_acronym or not text.isupper()),
        any(character.isalpha() and not character.isascii() for character in text),
    )


def _brevity(name: Name) -> int:
    return -len(name.text) if _is_address(name) else 0
