"""Numbers, however they are written: 2, 02, 2nd, two, second, II."""

import re

from neo4j_er.naming.vocabulary import WORDS, standard_forms

_NUMBER_WORDS = standard_forms("numbers")
_UNITS = ["", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"]
_TENS = ["", "x", "xx", "xxx", "xl", "l", "lx"]
ROMAN = {
    ten + unit: str(10 * t + u) for t, ten in enumerate(_TENS) for u, unit in enumerate(_UNITS) if t or u
}
# As often a name, a size or a word as a number.
_DOUBTFUL_ROMAN = frozenset({"xi", "vi", "li", "liv", "lii", "lix", "lv", "lx", "xl", "xx", "xxx"})
_GRADED = re.compile(r"(i{1,3}|iv)([abc]?)")
_ORDINAL = re.compile(r"(-?\d+(?:\.\d+)*)(?:st|nd|rd|th|-?[а-я]{1,2})?")


def is_number_word(word: str) -> bool:
    return word in _NUMBER_WORDS


def is_number(word: str) -> bool:
    return word[-1].isdigit() and (word[0].isdigit() or word[0] == "-")


def with_digits(words: list[str], text: str, *, personal: bool) -> list[str]:
    """The words with each number in plain digits. `text` shows their case."""
    result: list[str] = []
    for place, word in enumerate(words):
        if (
            word in _NUMBER_WORDS
            and len(words) > 1
            and not (personal and (place == 0 or words[place - 1] != "the"))
        ):
            word = _NUMBER_WORDS[word]
            if place and len(word) == 1 and _is_tens_word(words[place - 1]):
                word = result.pop()[0] + word
        elif place and words[place - 1] in WORDS["counted"] and (graded := _GRADED.fullmatch(word)):
            result.extend(filter(None, (ROMAN[graded[1]], graded[2])))
            continue
        elif word in ROMAN:
            word = ROMAN[word] if _is_roman(words, place, text, personal) else word
        elif word[0].isdigit() and (number := _ORDINAL.fullmatch(word)):
            word = number[1] if "." in word else number[1].lstrip("0") or "0"
            if len(result) > 1 and result[-1] in WORDS["before a number"] and not personal:
                result.pop()
        result.append(word)
    return result


def _is_tens_word(word: str) -> bool:
    return word.endswith("ty") and word in _NUMBER_WORDS


def _is_roman(words: list[str], place: int, text: str, personal: bool) -> bool:
    word = words[place]
    if len(words) == 1:
        return False
    if len(word) == 1:
        return word == "i" and not personal and place == len(words) - 1
    if word in _DOUBTFUL_ROMAN:
        if personal and word[0] == "l":
            return False
        return place > 0 and word.upper() in text and not text.isupper() and word not in ("xl", "lx", "lv")
    return True
