"""Which of an entity's names is its name."""

from functools import lru_cache
from typing import Literal

from neo4j_er.naming import Kind, Name, is_descriptor, is_title, parse_name
from neo4j_er.naming.titles import ALSO_NAMES
from neo4j_er.projection.slips import slips_among

_CANDIDATES = 12
_ARTICLES = ("the ", "this ")


@lru_cache(maxsize=1 << 16)
def role_of(text: str, kind: Kind, among_capitals: bool = False) -> Literal["name", "descriptor", "title"]:
    """Queen is a title only for a person. "the pump maker" describes, if the thing's name has capitals."""
    if is_title(text):
        return "title" if kind in ("person", "unknown") else "name"
    is_phrase = among_capitals and text.lower().startswith(_ARTICLES) and text.split()[-1].islower()
    return "descriptor" if is_phrase or is_descriptor(text) else "name"


def fullest_name(counts: dict[str, int], kind: Kind) -> str:
    """The fullest proper form among the commonest, given how many mentions use each."""
    ranked = sorted(counts, key=lambda text: (-counts[text], -len(text), text))
    capitals = not all(map(str.islower, ranked))
    proper = [text for text in ranked if role_of(text, kind, capitals) == "name"][:_CANDIDATES]
    if len(proper) < 2:
        return (proper or ranked)[0]
    names = [parse_name(text, kind) for text in proper]
    slips, epithets = slips_among(names, counts), _epithets(names, counts) | _paraphrases(names)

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
        or any(token not in ALSO_NAMES and role_of(token, "person") != "name" for token in name.tokens)
    }


def _paraphrases(names: list[Name]) -> set[str]:
    """Lower-case phrases that share no word with the capitalised names, unless those are all acronyms."""
    proper = {word for name in names if not (name.text.islower() or name.is_acronym) for word in name.tokens}
    phrases = (name for name in names if name.text.islower() and len(name.tokens) > 1)
    return {name.text for name in phrases if proper and proper.isdisjoint(name.tokens)}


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
