"""Differences that are no proof, but are what usually tells a thing from its sibling."""

from neo4j_er.naming.alignment import Alignment
from neo4j_er.naming.conflicts import is_letter, is_symbol
from neo4j_er.naming.model import Name
from neo4j_er.naming.numerals import is_number
from neo4j_er.naming.qualifiers import is_qualifier
from neo4j_er.naming.segments import INSTITUTIONS
from neo4j_er.naming.vocabulary import WORDS


def near_twin(a: Name, b: Name, found: Alignment, personal: bool) -> str | None:
    if not found.pairs:
        return None
    extra = found.left + found.right
    if any(map(is_number, extra)):
        return "generation" if personal else "number"
    return found.near_twin or (_of_people(a, b, found) if personal else _of_things(a, b, found, extra))


def _of_people(a: Name, b: Name, found: Alignment) -> str | None:
    if found.left and found.right:
        if a.tokens[-1] in found.left and b.tokens[-1] in found.right:
            return "surname"
        return "given_name" if a.tokens[0] in found.left or b.tokens[0] in found.right else "different_word"
    if a.generation != b.generation:
        return "generation"
    if found.relations.count("initials") == len(found.pairs):
        return "different_word"
    if len(a.tokens) < 3 or len(b.tokens) < 3 or a.tokens[-1] != b.tokens[-1]:
        return None
    if a.tokens[1] in found.left or b.tokens[1] in found.right:
        return "middle_initial"
    return None if is_in_order(a, b, found) else "word_order"


def _of_things(a: Name, b: Name, found: Alignment, extra: list[str]) -> str | None:
    if not extra:
        return None if is_in_order(a, b, found) or _is_inversion(a, b) else "word_order"
    if any(map(is_symbol, extra)):
        return "symbol"
    if any(map(is_qualifier, extra)):
        return "qualifier"
    if found.left and found.right:
        return "different_word"
    if any(map(is_letter, extra)):
        return "letter"
    # Much is named after a well-known place that is not that place.
    shorter = b if found.left else a
    return "place" if shorter.known_as == "place" and not WORDS["generic"].issuperset(extra) else None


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
