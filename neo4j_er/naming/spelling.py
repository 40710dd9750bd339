"""Coarse forms of a token that survive a change of ending, script or spelling."""

import re
from functools import lru_cache

from anyascii import anyascii
from jellyfish import metaphone

from neo4j_er.naming.frequency import is_cyrillic, is_syllabic
from neo4j_er.naming.plurals import singular

# The case endings of Russian and Ukrainian nouns and adjectives. -ов and -ин stay: they end surnames.
_CASE_ENDING = re.compile(
    r"(?<=...)(?:[иь]?(?:ями|ях|ям|ей|ем|ею|я|ю|е|и|й)|ами|ого|его|ому|ему|ыми|ими|ої|ою"
    r"|ах|ам|ая|яя|ую|юю|ое|ее|ые|ый|ых|ым|их|им|ой|ом|[аоуыьії])$"
)
_SOUNDS = {
    "shch": "s", "tsch": "c", "sch": "s", "tch": "c", "dzh": "j", "dj": "j", "zh": "j", "sh": "s", "ch": "c",
    "kh": "h", "ph": "f", "th": "t", "ck": "k", "ts": "c", "tz": "c", "cz": "c", "ce": "se", "ci": "si",
    "ou": "u", "oe": "o", "ae": "a", "ue": "u", "oo": "u", "ee": "i", "ye": "e",
    "qu": "kv", "c": "k", "q": "k", "x": "ks", "w": "v", "y": "i", "z": "s", "'": "",
}  # fmt: skip
_SOUND = re.compile("|".join(_SOUNDS))
_DOUBLED = re.compile(r"(.)\1+")
# What a Russian ending would look like goes from Latin words too, so that both scripts give one root.
_ENDING = re.compile(r"(?<=...)(?:[aeiou][mh]|[aeiouj]{1,4})$")
_ROOT_LETTERS = 7
_VOWELS = str.maketrans("", "", "aeiou")


@lru_cache(maxsize=1 << 16)
def stem(token: str) -> str:
    """The token without its plural or case ending."""
    return _CASE_ENDING.sub("", token) if is_cyrillic(token) else singular(token)


@lru_cache(maxsize=1 << 16)
def latin(token: str) -> str:
    """The token in Latin letters, with the choices that romanisations differ in evened out."""
    letters = token if token.isascii() else anyascii(token).lower()
    return _DOUBLED.sub(r"\1", _SOUND.sub(lambda sound: _SOUNDS[sound[0]], letters)) or token


@lru_cache(maxsize=1 << 16)
def root(token: str) -> str:
    """What a token is filed under. Chinese, Japanese and Korean stay as written, lest homophones meet."""
    if is_syllabic(token) or not token.isalpha():
        return token
    return _ENDING.sub("", latin(stem(token)))[:_ROOT_LETTERS]


@lru_cache(maxsize=1 << 16)
def sound(token: str) -> str:
    """A phonetic code; the token itself where there is none."""
    if is_syllabic(token) or not token.isalpha():
        return token
    return metaphone(token if token.isascii() else anyascii(stem(token)).replace("'", "")).lower() or token


def consonants(token: str) -> str:
    return latin(token).translate(_VOWELS)
