"""Words that pick one of several like things: north and south, draft and final, hyper- and hypo-."""

from functools import lru_cache

from rapidfuzz.distance import Prefix

from neo4j_er.naming.frequency import is_cyrillic, is_real_word, zipf
from neo4j_er.naming.spelling import stem
from neo4j_er.naming.vocabulary import WORDS, groups


def _alternatives(file: str) -> dict[str, dict[int, int]]:
    """For each word, its groups and which alternative it is in each. Synonyms are joined by a slash."""
    found: dict[str, dict[int, int]] = {}
    for number, group in enumerate(groups(file)):
        for choice, synonyms in enumerate(group):
            for word in synonyms.split("/"):
                found.setdefault(stem(word) if is_cyrillic(word) else word, {})[number] = choice
    return found


_OPPOSED = _alternatives("opposites")
_PREFIXES = _alternatives("opposed_prefixes")
_SUFFIXES = _alternatives("opposed_suffixes")
_SHORTEST_BASE = 4


def is_qualifier(token: str) -> bool:
    """Whether adding the word to a name tends to name something else."""
    return token in WORDS["qualifier"] or (is_cyrillic(token) and stem(token) in _OPPOSED)


@lru_cache(maxsize=1 << 16)
def are_opposed(left: str, right: str) -> bool:
    if _differ(_OPPOSED, left, right) or _differ(_OPPOSED, stem(left), stem(right)):
        return True
    if left[-3:] == right[-3:] and (
        _negates(left, right) or _negates(right, left) or _prefixes_differ(left, right)
    ):
        return True
    return left[:2] == right[:2] and _suffixes_differ(left, right)


def _differ(table: dict[str, dict[int, int]], left: str, right: str) -> bool:
    if left not in table or right not in table:
        return False
    agree = [table[right][group] == choice for group, choice in table[left].items() if group in table[right]]
    return bool(agree) and not any(agree)


def _negates(long: str, short: str) -> bool:
    if len(short) < _SHORTEST_BASE or not long.endswith(short):
        return False
    prefix = long.removesuffix(short)
    return prefix in WORDS["negating prefix"] or (
        prefix in WORDS["weak negating prefix"]
        and is_real_word(long)
        and is_real_word(short)
        and len(short) > 5
    )


def _prefixes_differ(left: str, right: str) -> bool:
    return any(
        left[-size:] == right[-size:] and _differ(_PREFIXES, left[:-size], right[:-size])
        for size in range(_SHORTEST_BASE, min(len(left), len(right)) - 1)
    )


def _suffixes_differ(left: str, right: str) -> bool:
    rarer, commoner = sorted((zipf(left), zipf(right)))
    # Beside an everyday word, an unknown one is more likely a typo: private, privite.
    if rarer == 0 and commoner >= 3.5:
        return False
    cuts = range(2, Prefix.similarity(left, right) + 1)
    return any(_differ(_SUFFIXES, left[cut:], right[cut:]) for cut in cuts)
