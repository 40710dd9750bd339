"""Differences between two names that rule out their naming one thing."""

from string import digits

from neo4j_er.naming.alignment import Alignment
from neo4j_er.naming.given_names import formal_names, is_given_name
from neo4j_er.naming.model import Name
from neo4j_er.naming.number_conflicts import number_conflict, numbers_reordered
from neo4j_er.naming.numerals import ROMAN, is_number
from neo4j_er.naming.qualifiers import are_opposed
from neo4j_er.naming.vocabulary import WORDS

_SYMBOLS = frozenset("+-#*$€£¥₹%")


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
    if a.known_as == b.known_as == "place" and a.kind in ("location", "unknown"):
        # "New York" and "Congo" are also short for places with longer names.
        return (
            None
            if f" {a.key} " in f" {b.key} " or f" {b.key} " in f" {a.key} " or _is_within(a, b)
            else "place"
        )
    return None


def _is_within(a: Name, b: Name) -> bool:
    return set(a.tokens) <= set(b.tokens) or set(b.tokens) <= set(a.tokens)


def conflict_of_tokens(a: Name, b: Name, found: Alignment, personal: bool) -> str | None:
    """The vetoes that come from the tokens that differ."""
    if personal:
        return _of_people(a, b, found)
    if found.relations and any(_is_opposed_pair(left, right, found) for left, right, _ in found.pairs):
        return "qualifier"
    if found.left and found.right:
        return number_conflict(a, b, found) or _of_leftovers(found)
    extra = found.left or found.right
    if len(extra) == 1 and extra[0] in WORDS["negation"]:
        return "qualifier"
    return "number" if numbers_reordered(a, b, found) else None


def _is_opposed_pair(left: str, right: str, found: Alignment) -> bool:
    """ "South" may be the first half of "southeast" while the other half is left over."""
    is_half = (found.left and right.startswith(left)) or (found.right and left.startswith(right))
    return left != right and not is_half and are_opposed(left, right)


def _of_leftovers(found: Alignment) -> str | None:
    if any(map(is_symbol, found.left)) and any(map(is_symbol, found.right)):
        return "symbol"
    # Where much else differs, two opposed words are likely to be in unrelated places.
    if len(found.left) + len(found.right) > (4 if found.pairs else 2):
        return None
    if found.pairs and any(map(is_letter, found.left)) and any(map(is_letter, found.right)):
        # NF-kB spells kappa with a k.
        letters = [{token[0] for token in side if is_letter(token)} for side in (found.left, found.right)]
        return "letter" if letters[0] != letters[1] or min(map(len, found.left + found.right)) > 1 else None
    return (
        "qualifier" if any(are_opposed(one, other) for one in found.left for other in found.right) else None
    )


def _of_people(a: Name, b: Name, found: Alignment) -> str | None:
    if not found.pairs:
        return None
    left, right = _generation(a, found.left), _generation(b, found.right)
    if left and right and left != right and {left, right} not in ({"jr", "2"}, {"sr", "1"}):
        return "generation"
    if found.relations and any(_are_numbered_apart(one, other) for one, other, _ in found.pairs):
        return "number"
    if not found.left or not found.right:
        return None
    if len(found.pairs) < 2:
        are_last = found.left == [a.tokens[-1]] and found.right == [b.tokens[-1]]
        return "letter" if are_last and is_letter(found.left[0]) and is_letter(found.right[0]) else None
    in_the_middle = set(found.left) <= set(a.tokens[1:-1]) and set(found.right) <= set(b.tokens[1:-1])
    return "middle_initial" if in_the_middle and _initials_differ(found.left[0], found.right[0]) else None


def _are_numbered_apart(one: str, other: str) -> bool:
    """user1 and user2."""
    stems = one.rstrip(digits), other.rstrip(digits)
    return one != other and stems[0] == stems[1] and one != stems[0] and other != stems[1]


def _generation(name: Name, unpaired: list[str]) -> str:
    if name.generation or not unpaired:
        return name.generation
    if name.tokens[-1] in ("i", "v", "x") and name.tokens[-1] in unpaired:
        return ROMAN[name.tokens[-1]]
    return next(filter(is_number, unpaired), "")


def _initials_differ(left: str, right: str) -> bool:
    """An initial against another, or against a given name that it cannot stand for, as W. can for Bill."""
    letter, word = sorted((left, right), key=len)
    if not is_letter(letter) or len(letter) > 1:
        return False
    if len(word) == 1:
        return is_letter(word)
    return is_given_name(word) and all(formal[0] != letter for formal in formal_names().get(word, ()))
