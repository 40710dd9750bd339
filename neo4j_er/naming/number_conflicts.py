"""When different numbers in two names show that they name different things."""

from neo4j_er.naming.alignment import Alignment
from neo4j_er.naming.model import Name
from neo4j_er.naming.numerals import ROMAN, is_number
from neo4j_er.naming.vocabulary import WORDS

_FEW_WORDS = 2


def number_conflict(a: Name, b: Name, found: Alignment) -> str | None:
    """The numbers must count the same thing: synonyms and citations carry unrelated ones."""
    if not any(map(is_number, found.left + found.right)):
        return None
    if WORDS["multiplier"].isdisjoint(found.left) != WORDS["multiplier"].isdisjoint(found.right):
        return None
    left, right = _numbers(found.left), _numbers(found.right)
    rivals = [(one, other) for one in left for other in right if not _are_one(one, other)]
    words = len(found.left) + len(found.right) - len(left) - len(right)
    if words > _FEW_WORDS or (words and not found.pairs):
        rivals = [pair for pair in rivals if _are_years(*pair) or _beside(a, pair[0]) & _beside(b, pair[1])]
    if not rivals:
        return None
    return "version" if "." in "".join(rivals[0]) else "number"


def numbers_reordered(a: Name, b: Name, found: Alignment) -> bool:
    """Room 2 of building 1 is not room 1 of building 2."""
    if found.left or found.right or found.relations or a.tokens == b.tokens:
        return False
    places = zip(a.tokens, b.tokens, strict=True)
    return all(one == other or (is_number(one) and is_number(other)) for one, other in places)


def _numbers(tokens: list[str]) -> list[str]:
    return [token for token in tokens if is_number(token) or token in ("i", "v", "x")]


def _are_one(one: str, other: str) -> bool:
    """Version 3 and 3.0, or the years '98 and 1998. Two of I, V and X are compared as letters."""
    short, long = sorted((one, other), key=len)
    if short in ROMAN and long in ROMAN:
        return True
    return long == short + ".0" or (len(short) == 2 and long in ("19" + short, "20" + short))


def _are_years(*numbers: str) -> bool:
    return all(len(number) == 4 and "1500" < number < "2200" and number.isdigit() for number in numbers)


def _beside(name: Name, number: str) -> set[tuple[str, str]]:
    place = name.tokens.index(number)
    before, after = name.tokens[:place][-1:], name.tokens[place + 1 : place + 2]
    return {("before", token) for token in before} | {("after", token) for token in after}
