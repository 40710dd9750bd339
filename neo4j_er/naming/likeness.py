"""How two different tokens may still be one word."""

from functools import lru_cache
from typing import NamedTuple

from rapidfuzz.distance import OSA

from neo4j_er.naming.frequency import COMMON_SURNAMES, is_cyrillic, is_real_word, is_syllabic, zipf
from neo4j_er.naming.given_names import differ_in_gender, formal_names
from neo4j_er.naming.model import Relation
from neo4j_er.naming.numerals import ROMAN, is_number
from neo4j_er.naming.spelling import latin, root, sound, stem
from neo4j_er.naming.vocabulary import memberships

_ABBREVIATIONS = memberships("abbreviations")
_NONE: frozenset[object] = frozenset()


class Likeness(NamedTuple):
    similarity: float
    relation: Relation
    near_twin: str | None = None


@lru_cache(maxsize=1 << 17)
def likeness(left: str, right: str, personal: bool) -> Likeness | None:
    """None if the tokens have nothing to do with each other. Symmetric."""
    short, long = (left, right) if (len(left), left) <= (len(right), right) else (right, left)
    if is_number(short) or is_number(long):
        return Likeness(1.0, "equal") if ROMAN.get(short) == long or ROMAN.get(long) == short else None
    if is_syllabic(short) or is_syllabic(long):
        return _syllabic(short, long)
    if len(short) == 1:
        return _initial(short, long) if personal else None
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
    if root(short) == root(long):
        return Likeness(0.92, "transliteration")
    similarity = OSA.normalized_similarity(root(short), root(long))
    if len(short) > 3 and (similarity >= 0.7 or (similarity >= 0.4 and sound(short) == sound(long))):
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
    if not _ABBREVIATIONS.get(short, _NONE).isdisjoint(_ABBREVIATIONS.get(long, _NONE)):
        return Likeness(0.9, "abbreviation")
    return None


def _spelling(short: str, long: str, personal: bool) -> Likeness | None:
    edits = OSA.distance(short, long, score_cutoff=3)
    both_real = is_real_word(short) and is_real_word(long)
    if edits <= (len(long) > 3) + (len(short) > 6) or (
        edits < 4 and len(short) > 3 and _sound_alike(short, long)
    ):
        if personal and short in COMMON_SURNAMES and long in COMMON_SURNAMES:
            return Likeness(0.4, "typo", "real_words")
        if both_real:
            return Likeness(0.7 if latin(short) == latin(long) else 0.5, "typo", "real_words")
        return Likeness(max(0.6, min(0.92, 1 - 0.8 * edits / len(long))), "typo")
    if len(short) > 2 and long.startswith(short):
        if personal:
            return Likeness(0.6, "nickname", "real_words" if both_real else None)
        return (
            Likeness(0.5, "abbreviation", "real_words")
            if both_real and zipf(short) > 3.5
            else Likeness(0.75, "abbreviation")
        )
    return None


def _sound_alike(short: str, long: str) -> bool:
    return latin(short) == latin(long) or (
        sound(short) == sound(long) and OSA.normalized_similarity(short, long) >= 0.6
    )
