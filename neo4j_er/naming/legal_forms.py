"""Inc., GmbH, ООО, 株式会社: what a company is in law, which its name can do without."""

from neo4j_er.naming.frequency import is_syllabic
from neo4j_er.naming.model import Kind
from neo4j_er.naming.vocabulary import sections

_FORMS = sections("legal_forms")
_UNSPACED = sorted(_FORMS["unspaced"], key=lambda form: (-len(form), form))
_LONGEST = 5


def _phrases(*labels: str) -> frozenset[tuple[str, ...]]:
    return frozenset(tuple(form.split("_")) for label in labels for form in _FORMS[label])


_AFTER = {False: _phrases("after"), True: _phrases("after", "after, if a company")}
_BEFORE = {False: _phrases("before"), True: _phrases("before", "before, if a company")}
_LAST_WORDS = frozenset(form[-1] for form in _AFTER[True])
_FIRST_WORDS = frozenset(form[0] for form in _BEFORE[True])


def split_legal_form(words: list[str], *, company: bool) -> tuple[list[str], str]:
    """The name and its legal form. Forms that are also ordinary words count only in a `company`."""
    form: list[str] = []
    while words[-1] in _LAST_WORDS and (size := _size_at_end(words, company or bool(form))):
        words, form = words[:-size], words[-size:] + form
        if len(words) > 1 and words[-1] == "and":
            words = words[:-1]
    if words[0] in _FIRST_WORDS and (size := _size_at_start(words, company)):
        words, form = words[size:], words[:size] + form
    if is_syllabic(words[-1]) or is_syllabic(words[0]):
        return _split_unspaced(words, form)
    return words, " ".join(form)


def _size_at_end(words: list[str], company: bool) -> int:
    for size in range(min(_LONGEST, len(words) - 1), 0, -1):
        if tuple(words[-size:]) in _AFTER[company]:
            return 0 if words[-size - 1] in ("of", "the", "for") else size
    return 0


def _size_at_start(words: list[str], company: bool) -> int:
    sizes = range(min(_LONGEST, len(words) - 1), 0, -1)
    return next((size for size in sizes if tuple(words[:size]) in _BEFORE[company]), 0)


def _split_unspaced(words: list[str], form: list[str]) -> tuple[list[str], str]:
    text = " ".join(words)
    for unspaced in _UNSPACED:
        rest = text.removesuffix(unspaced).removeprefix(unspaced)
        if rest != text and rest.strip():
            return rest.split(), unspaced
    return words, " ".join(form)


def ends_like_company(text: str, kind: Kind) -> bool:
    """Whether a last word that may be a legal form or an ordinary word is to be read as a form."""
    last = text.rpartition(" ")[2]
    return (
        last not in _FORMS["no sign"]
        if kind == "organization"
        else kind == "unknown" and last in _FORMS["sign"]
    )
