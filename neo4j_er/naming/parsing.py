"""From a string to a Name."""

import re
from functools import lru_cache

from msgspec.structs import replace

from neo4j_er.naming import acronyms
from neo4j_er.naming.blocking import blocking_keys
from neo4j_er.naming.folding import plain, spell_umlauts, split_words
from neo4j_er.naming.frequency import MAX_TOKEN_RARITY, is_syllabic, token_rarity
from neo4j_er.naming.given_names import is_given_name
from neo4j_er.naming.identifiers import opaque_form
from neo4j_er.naming.legal_forms import split_legal_form
from neo4j_er.naming.model import Kind, Name
from neo4j_er.naming.numerals import with_digits
from neo4j_er.naming.people import looks_personal, read_person
from neo4j_er.naming.plurals import singular
from neo4j_er.naming.segments import head_of, split_segments
from neo4j_er.naming.standard_words import standard_words
from neo4j_er.naming.titles import TITLES, gender_of
from neo4j_er.naming.vocabulary import FUNCTION_WORDS, WORDS
from neo4j_er.naming.well_known import look_up

_MAX_RARITY = 20.0
_PLURAL_ACRONYM = re.compile(r"\b([A-Z]{2,})s\b")


@lru_cache(maxsize=1 << 16)
def parse_name(text: str, kind: Kind = "unknown") -> Name:
    """Read any string as a name. Never raises, and gives the same result in every process."""
    name, as_written = _read(text, kind)
    if (spelt := spell_umlauts(text)) != text and (other := _read(spelt, kind)[0].key) != name.key:
        name = replace(name, other_key=other)
    head = parse_name(name.head, kind) if name.head else None
    index_keys, search_keys = blocking_keys(name, as_written, head)
    return replace(name, index_keys=index_keys, search_keys=search_keys)


def _read(text: str, kind: Kind) -> tuple[Name, str]:
    cleaned, stated = plain(text), ""
    if opaque := opaque_form(cleaned):
        return _verbatim(text, kind, opaque), opaque
    if "(" in cleaned:
        cleaned, stated = acronyms.split_stated(cleaned)
    words = split_words(cleaned)
    if not words:
        symbols = "".join(text.encode(errors="replace").decode().split()) or "_"
        return _verbatim(text, kind, symbols), symbols
    as_written = _joined(words)
    if kind == "person" or (kind == "unknown" and _is_person(cleaned, words)):
        name = _person(text, kind, cleaned)
    else:
        name = _thing(text, kind, cleaned, words, stated)
    return name or _verbatim(text, kind, as_written), as_written


def _is_person(cleaned: str, words: list[str]) -> bool:
    return (
        looks_personal(cleaned, words)
        and not look_up(words, "unknown", capitals=False)
        and not split_legal_form(words, company=False)[1]
    )


def _verbatim(text: str, kind: Kind, form: str) -> Name:
    return Name(text, kind, form, (form,), (form,), MAX_TOKEN_RARITY, is_full=True, is_opaque=True)


def _person(text: str, kind: Kind, cleaned: str) -> Name | None:
    words, titles, generation = read_person(cleaned)
    if not words:
        return None
    tokens = [word for word in words if word not in ("of", "the", "&", "and")] or words
    gender = gender_of(titles)
    key = _joined(["and" if word == "&" else word for word in words if word != "the"] or words)
    names = [token for token in tokens if len(token) > 1 and token not in WORDS["particle"]]
    is_full = len(names) > 1 and not TITLES.issuperset(names)
    return Name(
        text,
        kind,
        # A title is all that tells Mr. Okoro from Mrs. Okoro.
        " ".join(filter(None, (key, generation, "" if is_full else gender))),
        tuple(tokens),
        tuple(words),
        _rarity(tokens),
        is_full=is_full or (is_syllabic(key) and len(key) > 1),
        is_acronym=len(cleaned) < 7 and cleaned.isupper() and acronyms.is_acronym(cleaned, tokens),
        is_personal=True,
        initials=acronyms.initials_of(words, tokens, "") if len(tokens) > 2 else (),
        titles=titles,
        gender=gender,
        generation=generation,
    )


def _thing(text: str, kind: Kind, cleaned: str, words: list[str], stated: str) -> Name:
    if kind in ("other", "unknown") and "s" in cleaned and _PLURAL_ACRONYM.search(cleaned):
        cleaned = _PLURAL_ACRONYM.sub(r"\1", cleaned)
        words = split_words(cleaned)
    words, legal_form = standard_words(words), ""
    if kind != "location":
        words, legal_form = split_legal_form(words, company=kind == "organization")
    known = None if legal_form else look_up(words, kind, capitals=cleaned.removeprefix("the ").isupper())
    words = with_digits(words, cleaned, personal=False)
    if not legal_form and not known and _may_be_plural(kind, cleaned, words):
        words[-1] = singular(words[-1])
    tokens = [word for word in words[:-1] if word not in FUNCTION_WORDS] + words[-1:]
    segments = split_segments(cleaned) if kind != "other" and ("," in cleaned or ";" in cleaned) else ()
    return Name(
        text,
        kind,
        known.key if known else _joined(words),
        tuple(tokens),
        tuple(words),
        _rarity(tokens),
        is_full=kind != "unknown" or bool(known) or len(tokens) > 1 or not _is_part_of_a_name(tokens[0]),
        is_acronym=acronyms.is_acronym(cleaned, tokens),
        initials=acronyms.initials_of(words, tokens, legal_form),
        stated_acronym=stated,
        legal_form=legal_form,
        known_as=known.table if known else "",
        segments=segments,
        head=head_of(segments) if segments else "",
    )


def _may_be_plural(kind: Kind, cleaned: str, words: list[str]) -> bool:
    """Common nouns only: Roberts is not Robert, nor AIDS an aid."""
    if kind not in ("other", "unknown") or (cleaned[-2:].isupper() and len(words[-1]) < 6):
        return False
    return kind == "other" or (not is_given_name(words[-1][:-1]) and (len(words) > 1 or cleaned.islower()))


def _is_part_of_a_name(token: str) -> bool:
    return (len(token) == 1 and not is_syllabic(token)) or token in TITLES or is_given_name(token)


def _joined(words: list[str]) -> str:
    """Spaces count only between numbers ("3 1" is not "31") and before a last letter ("Plan T")."""
    key = words[0]
    for word in words[1:]:
        key += " " + word if word[0].isdigit() and key[-1].isdigit() else word
    if len(words) > 1 and len(words[-1]) == 1 and len(words[-2]) > 3 and "a" <= words[-1] <= "z":
        return f"{key[:-1]} {key[-1]}"
    return key


def _rarity(tokens: list[str]) -> float:
    return min(_MAX_RARITY, sum(map(token_rarity, tokens)))
