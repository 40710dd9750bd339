"""Differences between two names that rule out their naming one thing."""

from neo4j_er.naming.alignment import Alignment
from neo4j_er.naming.frequency import is_real_word
from neo4j_er.naming.given_names import formal_names
from neo4j_er.naming.model import Name
from neo4j_er.naming.numerals import ROMAN, is_number
from neo4j_er.naming.qualifiers import are_opposed
from neo4j_er.naming.vocabulary import WORDS

_SYMBOLS = frozenset("+-#$€£¥₹%")


def is_symbol(token: str) -> bool:
    return token[0] in _SYMBOLS and not token[-1].isdigit()


def is_letter(token: str) -> bool:
    return (len(token) == 1 and token.islower()) or token in WORDS["greek letter"]


def conflict_of_wholes(a: Name, b: Name) -> str | None:
    """The vetoes that need no alignment."""
    if a.gender and b.gender and a.gender != b.gender:
        return "gender"
    if a.generation and b.generation and a.generation != b.generation:
        return "generation"
    if a.key == b.key:
        return None
    if a.is_opaque and b.is_opaque:
        return "opaque_id"
    if a.known_as == b.known_as == "place" and a.key not in b.key and b.key not in a.key:
        return "place"
    return None


def conflict_of_tokens(a: Name, b: Name, found: Alignment, personal: bool) -> str | None:
    """The vetoes that come from what is left over on both sides."""
    if not personal and any(left != right and are_opposed(left, right) for left, right, _ in found.pairs):
        return "qualifier"
    if personal and (conflict := _personal(a, b, found)):
        return conflict
    if not found.left or not found.right:
        return "number" if _numbers_reordered(a, b, found) else None
    if conflict := _numbers(found, personal):
        return conflict
    if personal:
        return None
    if any(map(is_symbol, found.left)) and any(map(is_symbol, found.right)):
        return "symbol"
    if len(found.left) + len(found.right) > 4:
        return None
    if found.pairs and any(map(is_letter, found.left)) and any(map(is_letter, found.right)):
        return "letter"
    if any(are_opposed(left, right) for left in found.left for right in found.right):
        return "qualifier" if found.pairs or len(found.left) == len(found.right) == 1 else None
    return None


def _numbers(found: Alignment, personal: bool) -> str | None:
    left, right = ([token for token in side if is_number(token)] for side in (found.left, found.right))
    if not left and not right:
        return None
    if not (left and right):
        numerals = any(token in ("i", "v", "x") for token in (found.right if left else found.left))
        small = (left or right)[0] in ROMAN.values()
        return ("generation" if personal else "number") if numerals and small and found.pairs else None
    if personal:
        return "generation"
    if all(_is_coarser(one, other) or _is_coarser(other, one) for one in left for other in right):
        return None
    return "version" if any("." in number for number in left + right) else "number"


def _is_coarser(short: str, long: str) -> bool:
    """Version 3 beside 3.0, or the year '98 beside 1998."""
    return long == short + ".0" or (len(short) == 2 and long in ("19" + short, "20" + short))


def _numbers_reordered(a: Name, b: Name, found: Alignment) -> bool:
    """Room 1 of floor 2 is not room 2 of floor 1."""
    if found.left or found.right or found.relations:
        return False
    return a.tokens != b.tokens and all(
        x == y or (is_number(x) and is_number(y)) for x, y in zip(a.tokens, b.tokens, strict=True)
    )


def _personal(a: Name, b: Name, found: Alignment) -> str | None:
    for one, others in ((a, found.right), (b, found.left)):
        if one.generation and any(is_number(token) and token != "2" for token in others):
            return "generation"
    if len(found.pairs) < 2 or not found.left or not found.right:
        return None
    if all(
        token in name.tokens[1:-1] for name, side in ((a, found.left), (b, found.right)) for token in side
    ):
        left, right = found.left[0], found.right[0]
        if len(left) == len(right) == 1 or (
            min(len(left), len(right)) == 1
            and is_real_word(max(left, right, key=len))
            and not _may_be_nickname(left, right)
        ):
            return "middle_initial"
    return None


def _may_be_nickname(left: str, right: str) -> bool:
    """Bill stands where W. does."""
    letter, word = sorted((left, right), key=len)
    return word in WORDS["particle"] or any(formal[0] == letter for formal in formal_names().get(word, ()))
