"""Which of an entity's names is its name."""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from typing import Literal

from rapidfuzz.distance import OSA

from neo4j_er.naming import Kind, Name, is_descriptor, is_title, parse_name, token_rarity

_CANDIDATES = 12
_SHORTEST_TYPO = 4
_LONG_WORD = 9


@lru_cache(maxsize=1 << 16)
def role_of(text: str) -> Literal["name", "descriptor", "title"]:
    return "title" if is_title(text) else "descriptor" if is_descriptor(text) else "name"


def fullest_name(counts: dict[str, int], kind: Kind) -> str:
    """The fullest proper form among the commonest, given how many mentions use each."""
    ranked = sorted(counts, key=lambda text: (-counts[text], -len(text), text))
    proper = [text for text in ranked if role_of(text) == "name"][:_CANDIDATES]
    if len(proper) < 2:
        return (proper or ranked)[0]
    names = [parse_name(text, kind) for text in proper]
    slips = _slips(names, counts)
    return max(names, key=lambda name: (slips.isdisjoint(name.tokens), _merit(name, counts[name.text]))).text


def _slips(names: list[Name], counts: dict[str, int]) -> set[str]:
    """Words that are a slip away from one that more mentions use or, failing that, a commoner word."""
    uses: Counter[str] = Counter()
    for name in names:
        for token in name.tokens:
            uses[token] += counts[name.text]
    slips = set()
    for one, other in combinations(uses, 2):
        length = max(len(one), len(other))
        if length >= _SHORTEST_TYPO and OSA.distance(one, other) <= 1 + (length >= _LONG_WORD):
            if any(one in name.tokens and other in name.tokens for name in names):
                continue
            slips.add(min(one, other, key=lambda word: (uses[word], -token_rarity(word), word)))
    return slips


def _merit(name: Name, count: int) -> tuple[int, ...]:
    text = name.text
    return (
        not name.is_opaque,
        name.is_full,
        # An address or "Surname, Given" is longer without being fuller.
        not name.segments,
        0 if name.segments else sum(map(len, name.tokens)),
        bool(name.generation or name.legal_form),
        not (name.titles and name.is_full) and not name.stated_acronym,
        not (name.is_personal and "," in text and not name.generation),
        not text.islower() and (name.is_acronym or not text.isupper()),
        not text.isascii(),
        len(text) if name.legal_form else 0,
        count,
        -len(text) if name.segments else 0,
    )
