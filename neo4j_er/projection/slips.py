"""Words that must not stand in an entity's name: typos and case endings."""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from string import ascii_lowercase

from rapidfuzz.distance import OSA

from neo4j_er.naming import Name
from neo4j_er.naming.frequency import is_cyrillic, is_real_word, zipf

_SHORTEST_TYPO = 4
_LONG_WORD = 9
_LONGEST_WORD = 20
_MOST_WORDS = 12
_EVERYDAY_ZIPF = 4.0
_VOTES_OF_A_REAL_WORD = 3


def slips_among(names: list[Name], counts: dict[str, int]) -> set[str]:
    """Of two words a slip apart, the one that fewer mentions use; also a long everyday word misspelt."""
    votes: Counter[str] = Counter()
    for name in names:
        for token in name.tokens[:_MOST_WORDS]:
            votes[token] += counts[name.text] * (_VOTES_OF_A_REAL_WORD if is_real_word(token) else 1)
    slips = set(filter(_is_misspelt, votes))
    for short, long in combinations(sorted(votes, key=len), 2):
        allowed = 1 + (len(short) >= _LONG_WORD)
        if len(long) < _SHORTEST_TYPO or OSA.distance(short, long, score_cutoff=allowed) > allowed:
            continue
        if is_cyrillic(long) and long.startswith(short):
            slips.add(long)  # A case ending, which may well be commoner than the bare name.
        elif not any(short in name.tokens and long in name.tokens for name in names):
            slips.add(min(short, long, key=lambda word: (votes[word], zipf(word), word)))
    return slips


@lru_cache(maxsize=1 << 14)
def _is_misspelt(word: str) -> bool:
    """Only long words count: many a short name is one letter from an everyday word."""
    if not (_LONG_WORD <= len(word) <= _LONGEST_WORD and word.isascii()) or is_real_word(word):
        return False
    for place in range(1, len(word) - 1):
        head, tail = word[:place], word[place:]
        edits = [head + tail[1:], head + tail[1] + tail[0] + tail[2:]]
        edits += [head + letter + rest for letter in ascii_lowercase for rest in (tail, tail[1:])]
        if max(map(zipf, edits)) >= _EVERYDAY_ZIPF:
            return True
    return False
