"""Acronyms, and the names that they may stand for."""

import re

from neo4j_er.naming.frequency import is_real_word, is_syllabic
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


def spells(acronym: str, words: tuple[str, ...]) -> bool:
    """Whether the acronym is made of the starts of the words, in order. Function words may be skipped."""
    if not words:
        return not acronym
    word, rest = words[0], words[1:]
    if word in FUNCTION_WORDS and spells(acronym, rest):
        return True
    sizes = range(1, min(len(acronym), len(word), 4) + 1)
    return any(acronym[:size] == word[:size] and spells(acronym[size:], rest) for size in sizes)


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
