"""Texts, names and values in the small forms that profiles hold."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from typing import Any

from neo4j_er.identity.labels import read_label
from neo4j_er.identity.profile import MOST_MARKS
from neo4j_er.identity.sketches import digest, lowest, mark
from neo4j_er.naming import parse_name, token_rarity
from neo4j_er.naming.dates import parse_date
from neo4j_er.naming.folding import plain, split_personal_words
from neo4j_er.naming.frequency import is_syllabic
from neo4j_er.naming.spelling import root, stem

_WORD = re.compile(r"[^\W\d_]{2,}")
_INNER_WORD = re.compile(r"(?<=[\w,] )\w+")
_NOT_A_LETTER = re.compile(r"[\W_]+")
_LEAST_RARITY = 2.6
_LONGEST_TEXT = 2000
_LONGEST_VALUE = 80
_LONGEST_CODE = 30
_STEM_LENGTH = 7
_NO_VALUE = frozenset({"", "unknown", "none", "null", "n a", "na", "nil", "tbd", "unspecified"})


@lru_cache(maxsize=1 << 12)
def bare_form(name: str) -> str:
    """A key's kind or a property's name, whatever its case and separators."""
    return _NOT_A_LETTER.sub("", name.casefold()) or name


@lru_cache(maxsize=1 << 16)
def _word_marks(word: str) -> tuple[int, ...]:
    if is_syllabic(word):
        return tuple(mark(word[start : start + 2], 2) for start in range(len(word) - 1))
    if token_rarity(word) < _LEAST_RARITY:
        return ()
    # The weight is the stem's, since equal stems must give equal marks.
    base = stem(word)
    return (mark(base[:_STEM_LENGTH], 3 if len(base) >= _STEM_LENGTH else max(1, token_rarity(base) - 2)),)


@lru_cache(maxsize=1 << 12)
def words_of(text: str) -> frozenset[int]:
    """The words that say something, weighted by rarity."""
    return frozenset().union(*map(_word_marks, _WORD.findall(text[:_LONGEST_TEXT].casefold())))


def proper_nouns(text: str) -> str:
    return " ".join(word for word in _INNER_WORD.findall(text[:_LONGEST_TEXT]) if word[0].isupper())


@lru_cache(maxsize=1 << 16)
def cast_mark(name: str) -> int:
    words = [stem(word) for word in _NOT_A_LETTER.split(name.casefold()) if word]
    return mark("".join(words), max(0, 0.7 * sum(map(token_rarity, words)) - 1.5))


@lru_cache(maxsize=1 << 8)
def cast_of(names: tuple[str, ...]) -> frozenset[int]:
    return lowest(frozenset(map(cast_mark, names)), MOST_MARKS)


@lru_cache(maxsize=1 << 16)
def neighbour_block(label: str) -> str:
    name = read_label(label).name
    inflects = not name.known_as and not name.key.isascii()
    return "l:" + digest("".join(map(root, name.tokens)) if inflects else name.key, 5)


def flattened(properties: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each property's name with each of its values, in normal forms. Placeholders are left out."""
    for name, value in properties.items():
        for item in value if isinstance(value, list) else (value,):
            if isinstance(item, dict):
                yield from flattened(item, f"{prefix}{bare_form(name)}.")
            elif item is not None and (form := _value_form(str(item))) not in _NO_VALUE:
                yield prefix + bare_form(name), form


@lru_cache(maxsize=1 << 16)
def _value_form(text: str) -> str:
    if len(text) > _LONGEST_VALUE:
        # Its beginning serves a loose comparison, and its hash an exact one.
        return f"{_words_only(text[:_LONGEST_VALUE])} {int(digest(_words_only(text), 4), 16)}"
    if any(map(str.isdigit, text)):
        number = text.casefold().removesuffix(".0")
        return parse_date(text) or (
            "".join(number.split()) if len(text) < _LONGEST_CODE else _words_only(text)
        )
    form = _words_only(text)
    place = parse_name(text, "location") if form not in _NO_VALUE and len(text) < _LONGEST_CODE else None
    return place.key if place and place.known_as else form


def _words_only(text: str) -> str:
    return " ".join(split_personal_words(plain(text)))
