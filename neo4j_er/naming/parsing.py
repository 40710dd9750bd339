"""From a string to a Name."""

from functools import lru_cache

from msgspec.structs import replace

from neo4j_er.naming.blocking import blocking_keys
from neo4j_er.naming.folding import plain, spell_umlauts, split_words
from neo4j_er.naming.frequency import MAX_TOKEN_RARITY
from neo4j_er.naming.identifiers import opaque_form
from neo4j_er.naming.legal_forms import split_legal_form
from neo4j_er.naming.model import Kind, Name
from neo4j_er.naming.people import looks_personal, read_person
from neo4j_er.naming.things import read_thing
from neo4j_er.naming.well_known import look_up


@lru_cache(maxsize=1 << 16)
def parse_name(text: str, kind: Kind = "unknown") -> Name:
    """Read any string as a name. Never raises, and gives the same result in every process."""
    name = _read(text, kind)
    if (spelt := spell_umlauts(text)) != text and (other := _read(spelt, kind).key) != name.key:
        name = replace(name, other_key=other)
    index_keys, search_keys = blocking_keys(name, parse_name(name.head, kind) if name.head else None)
    return replace(name, index_keys=index_keys, search_keys=search_keys)


def _read(text: str, kind: Kind) -> Name:
    cleaned = plain(text)
    if opaque := opaque_form(cleaned):
        return _verbatim(text, kind, opaque)
    if kind == "person" and (person := read_person(text, kind, cleaned)):
        return person
    words = split_words(cleaned)
    if not words:
        return _verbatim(text, kind, "".join(text.encode(errors="replace").decode().split()) or "_")
    if kind == "unknown" and _is_person(cleaned, words) and (person := read_person(text, kind, cleaned)):
        return person
    return read_thing(text, kind, cleaned, words)


def _is_person(cleaned: str, words: list[str]) -> bool:
    return (
        looks_personal(cleaned, words)
        and not look_up(words, "unknown", capitals=False)
        and not split_legal_form(words, company=False)[1]
    )


def _verbatim(text: str, kind: Kind, form: str) -> Name:
    return Name(text, kind, form, (form,), (form,), MAX_TOKEN_RARITY, is_full=True, is_opaque=True)
