"""Titles and descriptions that stand in for a name."""

from neo4j_er.naming.folding import plain, split_personal_words
from neo4j_er.naming.vocabulary import WORDS, sections

_TITLES = sections("titles")
TITLES = _TITLES["m"] | _TITLES["f"] | _TITLES["any"] | _TITLES["office"]
HONORIFICS = _TITLES["honorific"]
"""Titles that begin nothing but a person's name."""
DEGREES = _TITLES["degree"]
ALSO_NAMES = _TITLES["also a name"]
OFFICES = _TITLES["office"] - ALSO_NAMES
RANKS = _TITLES["rank"]
ROLES = _TITLES["role"]
_ROLES = TITLES | _TITLES["role"]
_DETERMINERS = WORDS["determiner"]


def gender_of(titles: tuple[str, ...]) -> str:
    female, male = not _TITLES["f"].isdisjoint(titles), not _TITLES["m"].isdisjoint(titles)
    return "" if female == male else "f" if female else "m"


def is_title(text: str) -> bool:
    """Whether the text is a title and nothing more: "Mr", "Count", "the prince"."""
    words = [word for word in split_personal_words(plain(text)) if word not in _DETERMINERS]
    return bool(words) and TITLES.issuperset(words)


def is_descriptor(text: str) -> bool:
    """Whether the text describes someone without naming them: "the young prince", "her father"."""
    text = plain(text)
    words = split_personal_words(text)
    if len(words) < 2:
        return bool(words) and words[0] in _TITLES["role"] and text.islower()
    if words[0] in WORDS["possessive"] and text[1:].islower():
        return True
    if words[-1] not in _ROLES:
        return False
    described = all(word in _TITLES["epithet"] or word in _ROLES or word in _DETERMINERS for word in words)
    return text[1:].islower() and (described or words[0] in _DETERMINERS)
