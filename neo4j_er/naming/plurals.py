"""The singular of an English noun."""

from functools import lru_cache

from neo4j_er.naming.frequency import is_common_word, zipf
from neo4j_er.naming.vocabulary import WORDS, standard_forms

_IRREGULAR = standard_forms("plurals") | standard_forms("latin_plurals")
_ENDINGS = (("ies", "y"), ("s", ""), ("ses", "sis"))
# "Athens" is no plural: a singular is never this much rarer, in powers of ten.
_RARER_AT_MOST = 1.2
_TECHNICAL_ZIPF = 3.0


@lru_cache(maxsize=1 << 15)
def singular(word: str) -> str:
    """The word itself, unless it is the plural of a known word or of a technical term."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or word[-1] != "s" or word.endswith("ss") or word in WORDS["not plural"]:
        return word
    if word.endswith(("us", "is")):
        return word[:-1] if is_common_word(word[:-1]) and zipf(word[:-1]) > zipf(word) else word
    best = max(_candidates(word), key=zipf)
    if zipf(best) and (zipf(best) >= zipf(word) - _RARER_AT_MOST or is_common_word(best)):
        return best
    return word if zipf(word) > _TECHNICAL_ZIPF else _by_rule(word)


def _candidates(word: str) -> list[str]:
    # "Doses" and "caches" keep their e, though "dos" and "cach" occur too.
    if word.endswith(("ses", "zes", "ches", "oes")) and zipf(word[:-1]) >= zipf(word) - 0.3 > 0:
        return [word[:-1]]
    forms = [word.removesuffix(plural) + single for plural, single in _ENDINGS if word.endswith(plural)]
    return [*forms, word[:-2]] if word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")) else forms


def _by_rule(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "uses")) else word[:-1]
