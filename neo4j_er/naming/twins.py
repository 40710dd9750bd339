"""Differences that are no proof, but are what usually tells a thing from its sibling."""

import re

from neo4j_er.naming.alignment import Alignment
from neo4j_er.naming.conflicts import is_letter, is_symbol
from neo4j_er.naming.model import Name
from neo4j_er.naming.numerals import is_number
from neo4j_er.naming.qualifiers import is_qualifier
from neo4j_er.naming.segments import INSTITUTIONS
from neo4j_er.naming.titles import RANKS
from neo4j_er.naming.vocabulary import WORDS

# After an unchanged given name, Петрова is a woman and no case of Петров.
_FEMININE = re.compile(r"(\w+(?:ов|ев|ин)) \1а")
_OWNER = re.compile(r"\b(\w+)['’]s \w")


def near_twin(a: Name, b: Name, found: Alignment, personal: bool) -> str | None:
    if not found.pairs:
        return None
    extra = found.left + found.right
    if any(map(is_number, extra)):
        return "generation" if personal else "number"
    if bool(found.left) != bool(found.right) and _is_owner(*((b, a) if found.left else (a, b))):
        return "possessive"
    return found.near_twin or (_of_people(a, b, found) if personal else _of_things(a, b, found, extra))


def _is_owner(shorter: Name, longer: Name) -> bool:
    """Sam is not Sam's mother, nor Sam's laptop."""
    owner = _OWNER.search(longer.text)
    return owner is not None and owner[1].casefold() == shorter.tokens[-1]


def _of_people(a: Name, b: Name, found: Alignment) -> str | None:
    if found.left and found.right:
        if a.tokens[-1] in found.left and b.tokens[-1] in found.right:
            return "surname"
        return "given_name" if a.tokens[0] in found.left or b.tokens[0] in found.right else "different_word"
    if a.generation != b.generation:
        return "generation"
    if len(a.tokens) == len(b.tokens) == 1 and len(RANKS & set(a.titles) ^ RANKS & set(b.titles)) > 1:
        return "title"
    if a.tokens[0] == b.tokens[0] and _FEMININE.fullmatch(" ".join(sorted((a.tokens[-1], b.tokens[-1])))):
        return "gendered_name"
    if found.relations.count("initials") == len(found.pairs):
        return "different_word"
    if len(a.tokens) < 3 or len(b.tokens) < 3 or a.tokens[-1] != b.tokens[-1]:
        return None
    if a.tokens[1] in found.left or b.tokens[1] in found.right:
        return "middle_initial"
    return None if is_in_order(a, b, found) else "word_order"


def _of_things(a: Name, b: Name, found: Alignment, extra: list[str]) -> str | None:
    if not extra:
        return _of_like_tokens(a, b, found)
    if any(map(is_symbol, extra)):
        return "symbol"
    if any(map(is_qualifier, extra)) or WORDS["last qualifier"] & {a.tokens[-1], b.tokens[-1]} & set(extra):
        return "qualifier"
    if found.left and found.right:
        return "different_word"
    if any(map(is_letter, extra)):
        return "letter"
    # Much is named after a well-known place that is not that place.
    shorter = b if found.left else a
    return "place" if shorter.known_as == "place" and not WORDS["generic"].issuperset(extra) else None


def _of_like_tokens(a: Name, b: Name, found: Alignment) -> str | None:
    if "contained" in found.relations and "place" in (a.known_as, b.known_as):
        return "place"
    if not is_in_order(a, b, found):
        return None if _is_inversion(a, b) else "word_order"
    # The Department for Education and the Department of Education are in two countries.
    left, right = (set(name.words).difference(name.tokens, ("the", "and")) for name in (a, b))
    return "function_word" if left and right and left != right and not found.relations else None


def _is_inversion(a: Name, b: Name) -> bool:
    """A term turns round a comma or "of" and stays itself. An institution does not."""
    if a.kind == "organization" or not INSTITUTIONS.isdisjoint(a.tokens):
        return False
    return ("," in a.text) != ("," in b.text) or ("of" in a.words) != ("of" in b.words)


def is_in_order(a: Name, b: Name, found: Alignment) -> bool:
    places = sorted(
        (a.tokens.index(left.partition(" ")[0]), b.tokens.index(right.partition(" ")[0]))
        for left, right, _ in found.pairs
        if not is_number(left)
    )
    return places == sorted(places, key=lambda place: place[1])
