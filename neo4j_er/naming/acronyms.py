"""Acronyms, and the names that they may stand for."""

import re

from rapidfuzz.distance import LCSseq

from neo4j_er.naming.frequency import is_real_word, is_syllabic
from neo4j_er.naming.model import Name
from neo4j_er.naming.vocabulary import FUNCTION_WORDS

_BRACKETED = re.compile(r"(.+?) ?\(([^()]+)\)")
_LONGEST = 8
_VOWELS = frozenset("aeiouyаеиоуыэюя")


def is_acronym(text: str, tokens: list[str]) -> bool:
    """One short word, mostly in capitals; or, if it has none, too short or odd to be a word."""
    word = "".join(tokens)
    if not (1 < len(word) <= _LONGEST and word.isalpha()) or is_syllabic(word):
        return False
    if len(tokens) > 1:
        return len(word) == len(tokens)
    if not word.islower():
        return False
    if text.islower():
        return len(word) <= 3 or _VOWELS.isdisjoint(word) or (len(word) <= 5 and not is_real_word(word))
    return 2 * sum(map(str.isupper, text)) > len(word) or (_VOWELS.isdisjoint(word) and word.isascii())


def initials_of(words: list[str], tokens: list[str], legal_form: str) -> tuple[str, ...]:
    """The likeliest acronyms: without the function words, with them, and with the legal form."""
    if not 1 < len(tokens) <= _LONGEST or len(words) > 2 * _LONGEST:
        return ()
    short = "".join([token[0] for token in tokens])
    if not short.isalpha() or is_syllabic(short):
        return ()
    found = [short]
    if len(words) > len(tokens):
        found.append("".join([word[0] for word in words]))
    if legal_form.startswith("co"):
        found.append(short + "c")
    return tuple(found)


def acronym_fit(short: Name, long: Name) -> float:
    """How surely an acronym stands for a name, from 0 for not at all."""
    letters = "".join(short.tokens)
    if letters == long.stated_acronym:
        return 0.95
    if letters in long.tokens:
        return 0.0
    if letters in long.initials:
        return 0.8 if len(letters) > 2 else 0.6
    if len(letters) < 3 or not long.initials or long.head or short.text.islower():
        return 0.0
    return 0.6 if _spells(letters, long.words) else 0.45 if _nearly_spells(letters, long) else 0.0


def shortens(short: str, long: str) -> bool:
    """Whether two strings start alike and the longer has the shorter's letters in order."""
    return short[0] == long[0] and LCSseq.similarity(short, long) == len(short)


def _nearly_spells(letters: str, name: Name) -> bool:
    """One letter comes from inside a word, or one word in the middle gives none."""
    initials = name.initials[0]
    if len(letters) == len(initials) + 1:
        return shortens(initials, letters) and shortens(letters, "".join(name.words))
    return len(letters) == len(initials) - 1 and letters[-1] == initials[-1] and shortens(letters, initials)


def _spells(acronym: str, words: tuple[str, ...]) -> bool:
    """Whether the acronym is made of the starts of the words, in order. Function words may be skipped."""
    if not words:
        return not acronym
    word, rest = words[0], words[1:]
    if word in FUNCTION_WORDS and _spells(acronym, rest):
        return True
    sizes = range(1, min(len(acronym), len(word), 4) + 1)
    return any(acronym[:size] == word[:size] and _spells(acronym[size:], rest) for size in sizes)


def split_stated(text: str) -> tuple[str, str]:
    """ "Name (ABBR)" or "ABBR (Name)" as the name and its acronym; any other text, and nothing."""
    if found := _BRACKETED.fullmatch(text):
        short, long = sorted(found.groups(), key=len)
        letters = [letter for letter in short.lower() if letter.isalnum()]
        remaining = iter(long.lower())
        if (
            1 < len(letters) <= _LONGEST
            and " " not in short
            and sum(map(str.isupper, short)) > 1
            and long.lower().removeprefix("the ")[:1] == letters[0]
            and all(letter in remaining for letter in letters)
        ):
            return long, "".join(letters)
    return text, ""
