"""The parts of a person's name."""

import re
from functools import cache
from typing import NamedTuple

from neo4j_er.naming.folding import split_personal_words
from neo4j_er.naming.given_names import formal_names, is_given_name
from neo4j_er.naming.numerals import ROMAN, with_digits
from neo4j_er.naming.plurals import singular
from neo4j_er.naming.titles import ALSO_NAMES, DEGREES, HONORIFICS, TITLES
from neo4j_er.naming.vocabulary import FUNCTION_WORDS, WORDS, standard_forms, word_set
from neo4j_er.naming.well_known import look_up

_GENERATIONS = standard_forms("generations")
_ONLY_TITLES = TITLES - ALSO_NAMES
_JOINED_INITIALS = re.compile(r"\b[A-Z]{2,3}\b")
_WITH_INITIAL = re.compile(r"(?:[^\W\d]{2,} )?(?:[^\W\d]\. ?){1,3}[^\W\d][\w'-]+")
_SUFFIXES = DEGREES | _GENERATIONS.keys() | {numeral for numeral in ROMAN if len(numeral) > 1} - {"li", "xi"}


class Person(NamedTuple):
    words: list[str]
    titles: tuple[str, ...]
    generation: str


@cache
def _common_words() -> frozenset[str]:
    return word_set("common_words") | WORDS["impersonal"] | FUNCTION_WORDS - WORDS["particle"]


def looks_personal(text: str, words: list[str]) -> bool:
    """Whether a name of unknown kind has a person's title, initials or given name, and no common noun."""
    if not 1 < len(words) < 7 or not "".join(words).isalpha():
        return False
    rest = words[_after_titles(words) :]
    while len(rest) > 1 and rest[-1] in _SUFFIXES:
        rest.pop()
    if not _common_words().isdisjoint(map(singular, rest[1:] if rest[0] in formal_names() else rest)):
        return False
    if words[0] in HONORIFICS or words[-1] in ("jr", "sr", "phd"):
        return True
    if len(rest) > 1 and "," in text:
        return text.count(",") == 1 and _is_given_part(text.partition(",")[2])
    return is_given_name(rest[0]) or ("." in text and bool(_WITH_INITIAL.fullmatch(text)))


def _is_given_part(text: str) -> bool:
    """ "Lee, Sam" and "Lee, S." have one after the comma; "Atlanta, Georgia" has not."""
    words = split_personal_words(text)
    if not words or look_up(words, "location", capitals=False):
        return False
    return words[0] in _SUFFIXES or len(words[0]) == 1 or (len(words[0]) > 2 and is_given_name(words[0]))


def read_person(text: str) -> Person:
    """A plain name in natural order, with its titles, degrees and generation set apart."""
    if not text.islower() and not text.isupper():
        text = _JOINED_INITIALS.sub(_part_initials, text)
    words = _natural_order(text) if "," in text else split_personal_words(text)
    generation = ""
    while len(words) > 1 and (words[-1] in _GENERATIONS or (words[-1] in DEGREES and len(words) > 2)):
        generation = _GENERATIONS.get(words.pop(), generation)
    start = _after_titles(words)
    titles = tuple(word for word in words[:start] if word != "the")
    return Person(with_digits(words[start:], text, personal=True), titles, generation)


def _part_initials(letters: re.Match[str]) -> str:
    """ "JK Rowling" has initials; "Wei LI" and "Henry VII" have none."""
    word = letters[0].lower()
    is_word = word in _SUFFIXES or word in TITLES or not set("aeiouy").isdisjoint(word[1:]) or word == "ng"
    return letters[0] if is_word else " ".join(word)


def _natural_order(text: str) -> list[str]:
    """ "Lee, Sam, Jr., PhD" as "sam lee jr". What follows "Sam Lee," and is no given name stays behind."""
    first, *others = (split_personal_words(part) for part in text.split(","))
    parts = [part for part in others if part and not _is_suffix(part, len(first))]
    suffixes = [
        word for part in others if part not in parts for word in part if word not in DEGREES and word[1:]
    ]
    if len(parts) == 1 and not _is_apposition(parts[0]):
        if len(first) > 1 and first[-1] in _SUFFIXES:
            suffixes.append(first.pop())
        while len(parts[0]) > 1 and parts[0][-1] in _GENERATIONS:
            suffixes.append(parts[0].pop())
        return parts[0] + first + suffixes
    return first + [word for part in parts for word in part] + suffixes


def _is_suffix(part: list[str], words_before: int) -> bool:
    joined = "".join(part)
    return joined in _GENERATIONS or (
        words_before > 1 and (joined in _SUFFIXES or _SUFFIXES.issuperset(part))
    )


def _is_apposition(part: list[str]) -> bool:
    return part[0][0].isdigit() or "of" in part or part[0] == "the" or TITLES.issuperset(part)


def _after_titles(words: list[str]) -> int:
    start = 0
    while start < len(words) - 1 and (words[start] in TITLES or (start == 0 and words[0] == "the")):
        if words[start] in ALSO_NAMES and len(words) - start == 2:
            break
        start += 1
    # "Duke of York" and "Prime Minister" are nothing without their titles.
    return 0 if start and (words[start] == "of" or words[start] in _ONLY_TITLES) else start
