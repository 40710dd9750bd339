"""The singular of an English noun."""

from functools import lru_cache

from neo4j_er.naming.frequency import zipf
from neo4j_er.naming.vocabulary import WORDS, standard_forms

_IRREGULAR = standard_forms("plurals") | standard_forms("latin_plurals")
_ENDINGS = (("ies", "y"), ("s", ""), ("es", ""), ("ses", "sis"))
# "Athens" is no plural: a singular is never this much rarer, in powers of ten.
_RARER_AT_MOST = 1.2


@lru_cache(maxsize=1 << 15)
def singular(word: str) -> str:
    """The word itself, unless it is the plural of a known word or of a technical term."""
    if word in _IRREGULAR:
        return _IRREGULAR[word]
    if len(word) < 4 or word[-1] != "s" or word.endswith(("ss", "us", "is")) or word in WORDS["not plural"]:
        return word
    forms = [word.removesuffix(plural) + single for plural, single in _ENDINGS if word.endswith(plural)]
    if word.endswith("es") and not word.endswith(("ses", "xes", "zes", "ches", "shes", "oes")):
        forms.remove(word[:-2])
    elif word.endswith(("ses", "zes", "ches", "oes")) and zipf(word[:-1]) >= zipf(word) - 0.3 > 0:
        forms = [word[:-1]]
    best = max(forms, key=zipf)
    if zipf(best):
        return best if zipf(best) >= zipf(word) - _RARER_AT_MOST else word
    return word if zipf(word) else _by_rule(word)


def _by_rule(word: str) -> str:
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("sses", "xes", "ches", "shes", "uses")) else word[:-1]
