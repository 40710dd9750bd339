"""One spelling for words that have several: & and "and", Dept. and Department, centre and center."""

import re
from functools import lru_cache

from neo4j_er.naming.vocabulary import standard_forms

_STANDARD = standard_forms("standard_words")
_AMERICAN = standard_forms("british_spellings")
_BRITISH = re.compile("|".join(_AMERICAN))


def standard_words(words: list[str]) -> list[str]:
    """The words in their standard spelling, without a leading article. A lone word is never expanded."""
    if len(words) < 2:
        return [_american(word) for word in words]
    words = [_STANDARD.get(word) or _american(word) for word in (words[1:] if words[0] == "the" else words)]
    if words[0] == "st" and len(words) > 1:
        words[0] = "saint"
    return words


@lru_cache(maxsize=1 << 15)
def _american(word: str) -> str:
    return _BRITISH.sub(lambda letters: _AMERICAN[letters[0]], word)
