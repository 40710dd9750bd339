"""How two different tokens may still be one word."""

import re
from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA, Prefix

from neo4j_er.naming.frequency import (
    is_common_word,
    is_cyrillic,
    is_real_word,
    is_syllabic,
    zipf,
)
from neo4j_er.naming.given_names import differ_in_gender, formal_names, is_given_name
from neo4j_er.naming.model import Relation
from neo4j_er.naming.numerals import ROMAN, is_number
from neo4j_er.naming.spelling import consonants, latin, root, sound, stem
from neo4j_er.naming.vocabulary import ABBREVIATIONS, WORDS

# Romanised Chinese is so dense that a changed letter nearly always gives another name.
_PINYIN = re.compile(
    r"(?:(?:[zcs]h|[bpmfdtnlgkhjqxrzcsyw])"
    r"(?:[iu]?(?:a(?:ng?|[io])?|ong)|e(?:ng?|i)?|i(?:ng?|[eu])?|ou?|u[eino]?)){1,2}"
)
_SPELT_UMLAUT = re.compile(r"(?<=[^q][aou])e(?=[^s]|..)")
_NONE: frozenset[object] = frozenset()


class Likeness(NamedTuple):
    similarity: float
    relation: Relation
    near_twin: str | None = None


@lru_cache(maxsize=1 << 16)
def likeness(left: str, right: str, personal: bool) -> Likeness | None:
    """None if the tokens have nothing to do with each other. Symmetric."""
    short, long = (left, right) if (len(left), left) <= (len(right), right) else (right, left)
    if is_number(short) or is_number(long):
        return Likeness(1.0, "equal") if ROMAN.get(short) == long or ROMAN.get(long) == short else None
    if is_syllabic(short) or is_syllabic(long):
        return _syllabic(short, long)
    if len(short) == 1:
        return _initial(short, long) if personal else _common_word(short, long)
    if short.isascii() != long.isascii():
        return _transliteration(short, long)
    return (_given_name(short, long) if personal else _common_word(short, long)) or _spelling(
        short, long, personal
    )


def _syllabic(short: str, long: str) -> Likeness | None:
    if (short.isascii() or long.isascii()) and latin(short) == latin(long):
        return Likeness(0.7, "transliteration")
    if len(short) > 1 and is_syllabic(short) and (long.startswith(short) or long.endswith(short)):
        return Likeness(len(short) / len(long), "contained")
    return None


def _initial(letter: str, word: str) -> Likeness | None:
    if word[0] == letter or (letter.isascii() != word.isascii() and latin(word)[0] == latin(letter)[0]):
        return Likeness(0.7, "initials")
    return None


def _transliteration(short: str, long: str) -> Likeness | None:
    if root(short) == root(long) and abs(len(latin(short)) - len(latin(long))) < 4:
        return Likeness(0.92, "transliteration")
    similarity = OSA.normalized_similarity(root(short), root(long))
    sounds_alike = sound(short) == sound(long) or consonants(short) == consonants(long)
    if len(short) > 2 and (similarity >= 0.7 or (similarity >= 0.4 and sounds_alike)):
        return Likeness(0.8, "transliteration")
    return None


def _given_name(short: str, long: str) -> Likeness | None:
    if is_cyrillic(short) and _is_inflected(short, long):
        # Петра is a woman, or of Пётр: only the grammar around a name could tell.
        return Likeness(0.95, "inflection")
    of_short, of_long = formal_names().get(short, _NONE), formal_names().get(long, _NONE)
    is_short_form = short in of_long or long in of_short
    if _is_other_gender(short, long) and not (is_short_form and len(long) - len(short) > 2):
        return Likeness(0.5, "typo", "gendered_name")
    if is_short_form:
        return Likeness(0.85, "nickname")
    return (
        None if of_short.isdisjoint(of_long) or differ_in_gender(short, long) else Likeness(0.75, "nickname")
    )


def _is_other_gender(short: str, long: str) -> bool:
    """Daniel and Daniela, Mario and Maria, Ivanov and Ivanova."""
    if differ_in_gender(short, long):
        return short[:3] == long[:3] and OSA.distance(short, long) < 4
    if long == short + "a":
        return len(short) > 3 and short[-1] not in "aeiou"
    return len(short) > 3 and short[:-1] == long[:-1] and (short[-1], long[-1]) in (("a", "o"), ("a", "i"))


def _is_inflected(short: str, long: str) -> bool:
    short, long = short.replace("э", "е"), long.replace("э", "е")
    one, other = stem(short), stem(long)
    return (
        one == other
        or other == short
        or one == stem(other)
        or stem(one) == other
        or other in (one + "ов", one + "ев")
    )


def _common_word(short: str, long: str) -> Likeness | None:
    if stem(short) == stem(long) or (is_cyrillic(short) and _is_inflected(short, long)):
        return Likeness(0.95, "inflection")
    if long in ABBREVIATIONS.get(short, _NONE):
        return Likeness(0.9, "abbreviation")
    return None


def _spelling(short: str, long: str, personal: bool) -> Likeness | None:
    if len(short) > 4 and _SPELT_UMLAUT.sub("", long) == short and not is_given_name(long):
        return Likeness(0.95, "transliteration")
    edits = OSA.distance(short, long, score_cutoff=3)
    allowed = (len(long) > 3) + (len(short) > 6)
    if edits <= allowed or (edits < 4 and len(short) > 3 and _sound_alike(short, long)):
        return _typo(short, long, edits, personal)
    if len(short) > 2 and long.startswith(short):
        is_a_word = is_real_word(long) and (zipf(short) > 3.5 or is_common_word(short))
        relation: Relation = "nickname" if personal else "abbreviation"
        return Likeness(0.5, relation, "real_words") if is_a_word else Likeness(0.7, relation)
    return None if personal else _derivation(short, long)


def _typo(short: str, long: str, edits: int, personal: bool) -> Likeness:
    if _are_both_words(short, long) or (personal and _PINYIN.fullmatch(short) and _PINYIN.fullmatch(long)):
        return Likeness(0.7 if latin(short) == latin(long) else 0.5, "typo", "real_words")
    similarity = max(0.6, min(0.92, 1 - 0.8 * edits / len(long)))
    # Codes and coined names are told apart by one letter, above all by their first.
    is_short = not personal and (len(long) < 6 or short[0] != long[0])
    return Likeness(similarity, "typo", "short_word" if is_short else None)


def _are_both_words(one: str, other: str) -> bool:
    if not one.isascii() and not is_cyrillic(one):
        # No word list here can tell, and in abjads and abugidas one sign makes another word.
        return True
    return zipf(one) > 0 and zipf(other) > 0


def _derivation(short: str, long: str) -> Likeness | None:
    """Pancreas and pancreatic, Italy and Italian."""
    shared = Prefix.similarity(short, long)
    for size in range(shared, max(3, shared - 3), -1):
        if long[size:] in WORDS["derivation"] and short[size:] in WORDS["derivation"]:
            return Likeness(0.6, "inflection", "real_words")
    return None


def _sound_alike(short: str, long: str) -> bool:
    return latin(short) == latin(long) or (
        sound(short) == sound(long) and OSA.normalized_similarity(short, long) >= 0.6
    )
