"""How common a word is, before anything is known of the user's data."""

import gzip
from functools import cache, lru_cache
from importlib.metadata import distribution
from pathlib import Path

import msgspec

from neo4j_er.naming.vocabulary import word_set

MAX_TOKEN_RARITY = 7.0
_MAX_NAME_RARITY = 20.0
_REAL_WORD_ZIPF = 2.6
_COMMON_NAME_RARITY = 3.0
_RARITY_OF_A_SYLLABLE = 2.0
_LOWEST_BAND = 700
COMMON_SURNAMES = word_set("common_surnames")


@cache
def _zipf_table(wordlist: str) -> dict[str, float]:
    """One of wordfreq's lists, in which band n holds the words of frequency 10^(-n/100).

    The file is read directly because importing wordfreq costs more than all else in this package.
    """
    path = Path(str(distribution("wordfreq").locate_file(f"wordfreq/data/{wordlist}.msgpack.gz")))
    bands = msgspec.msgpack.decode(gzip.decompress(path.read_bytes()), type=list[msgspec.Raw])[1:_LOWEST_BAND]
    table: dict[str, float] = {}
    for number, band in enumerate(bands):
        table.update(dict.fromkeys(msgspec.msgpack.decode(band), 9 - number / 100))
    return table


def zipf(word: str) -> float:
    """log10 of a lower-case word's uses per billion in English or Russian text; 0 if it is rare."""
    if word.isascii():
        return _zipf_table("large_en").get(word, 0.0)
    return _zipf_table("small_ru").get(word, 0.0) if is_cyrillic(word) else 0.0


def is_real_word(word: str) -> bool:
    return zipf(word) >= _REAL_WORD_ZIPF


@cache
def _common_words() -> frozenset[str]:
    return word_set("common_words")


def is_common_word(word: str) -> bool:
    """Whether a word is in an English dictionary and seldom a person's name."""
    return word in _common_words()


def is_cyrillic(word: str) -> bool:
    return "\u0400" <= word < "\u0530"


def is_syllabic(word: str) -> bool:
    """Chinese, Japanese or Korean, where one character is as much as a word."""
    return "\u2e80" <= word < "\ud7b0" or word >= "\U00020000"


@lru_cache(maxsize=1 << 16)
def token_rarity(token: str) -> float:
    """-log10 of the chance of meeting a token, less 1: from 0.5 ("the") to 7 (never seen)."""
    token = token.casefold()
    if is_syllabic(token):
        return min(MAX_TOKEN_RARITY, _RARITY_OF_A_SYLLABLE * len(token))
    if len(token) == 1:
        return 1.5
    if token[:1].isdigit():
        return min(MAX_TOKEN_RARITY, 1.0 + 0.75 * len(token))
    rarity = max(0.5, min(MAX_TOKEN_RARITY, 8.0 - zipf(token)))
    return min(rarity, _COMMON_NAME_RARITY) if token in COMMON_SURNAMES else rarity


def name_rarity(tokens: list[str]) -> float:
    return min(_MAX_NAME_RARITY, sum(map(token_rarity, tokens)))
