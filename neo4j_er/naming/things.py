"""The parts of a name that is not a person's."""

import re

from neo4j_er.naming import acronyms
from neo4j_er.naming.folding import joined, split_words
from neo4j_er.naming.frequency import is_common_word, is_syllabic, name_rarity
from neo4j_er.naming.given_names import is_given_name
from neo4j_er.naming.legal_forms import ends_like_company, split_legal_form
from neo4j_er.naming.model import Kind, Name
from neo4j_er.naming.numerals import with_digits
from neo4j_er.naming.plurals import singular
from neo4j_er.naming.segments import read_segments
from neo4j_er.naming.standard_words import standard_words
from neo4j_er.naming.titles import TITLES
from neo4j_er.naming.vocabulary import FUNCTION_WORDS
from neo4j_er.naming.well_known import look_up

_PLURAL_ACRONYM = re.compile(r"\b([A-Z]{2,})s\b")
_CLIPPED = re.compile(r"(?<![\w.])([^\W\d]{1,7})\.(?=[ ,]|$)")


def read_thing(text: str, kind: Kind, cleaned: str, words: list[str]) -> Name:
    """`cleaned` is the plain text and `words` are its words, of which there is at least one."""
    cleaned, stated = acronyms.split_stated(cleaned) if "(" in cleaned else (cleaned, "")
    if kind in ("other", "unknown") and (plural := _PLURAL_ACRONYM.search(cleaned)):
        cleaned = cleaned.replace(plural[0], plural[1])
        words = split_words(cleaned)
    elif stated:
        words = split_words(cleaned)
    words = standard_words(words)
    known = look_up(words, kind, capitals=cleaned[-2:].isupper())
    words, legal_form = (words, "") if known else _without_legal_form(kind, cleaned, words)
    words = with_digits(words, cleaned, personal=False)
    if not legal_form and not known:
        words[-1] = _singular_of_common_noun(kind, cleaned, words)
    tokens = _significant(cleaned, words)
    segments, head, locality = ((), "", ()) if known else read_segments(cleaned, kind)
    return Name(
        text,
        kind,
        known.key if known else joined(words),
        tuple(tokens),
        tuple(words),
        name_rarity(tokens),
        is_full=kind != "unknown" or bool(known) or len(tokens) > 1 or not _is_part_of_a_name(tokens[0]),
        is_acronym=acronyms.is_acronym(cleaned, tokens),
        initials=acronyms.initials_of(words, tokens, legal_form),
        stated_acronym=stated,
        clipped=_clipped(cleaned, tokens) if "." in cleaned else (),
        legal_form=legal_form,
        known_as=known.table if known else "",
        segments=segments,
        head=head,
        locality=locality,
    )


def _significant(cleaned: str, words: list[str]) -> list[str]:
    """A function word counts at either end: La Paz, check in. "A" is an article only in a long name."""
    if len(words) < 3:
        return words
    tokens = [words[0], *[word for word in words[1:-1] if word not in FUNCTION_WORDS], words[-1]]
    if (
        "a" in tokens[:-1]
        and len(words) > 3
        and (cleaned[:2] == "A " or (" a " in cleaned and not cleaned.islower()))
    ):
        tokens.remove("a")
    return tokens


def _without_legal_form(kind: Kind, cleaned: str, words: list[str]) -> tuple[list[str], str]:
    # A "public corporation" is a concept, and no company named Public.
    if kind == "location" or (kind == "other" and cleaned.islower()):
        return words, ""
    return split_legal_form(words, company=ends_like_company(cleaned, kind))


def _singular_of_common_noun(kind: Kind, cleaned: str, words: list[str]) -> str:
    """Roberts is not Robert, nor AIDS an aid."""
    last = words[-1]
    if kind not in ("other", "unknown") or (len(last) < 6 and cleaned[-2:].isupper()):
        return last
    single = singular(last)
    if kind == "other" or last[-1] != "s":
        return single
    return single if is_common_word(single) and (len(words) > 1 or cleaned.islower()) else last


def _clipped(cleaned: str, tokens: list[str]) -> tuple[str, ...]:
    """The tokens cut short with a full stop. One that merely ends a sentence is not among them."""
    found = tuple(word for word in _CLIPPED.findall(cleaned.casefold()) if word in tokens)
    return () if found == (tokens[-1],) and (len(found[0]) == 1 or is_common_word(found[0])) else found


def _is_part_of_a_name(token: str) -> bool:
    return (len(token) == 1 and not is_syllabic(token)) or token in TITLES or is_given_name(token)
