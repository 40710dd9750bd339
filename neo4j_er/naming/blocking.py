"""The keys that a name is filed and sought under. docs/names.md lists their prefixes."""

from neo4j_er.naming.frequency import is_syllabic, token_rarity
from neo4j_er.naming.given_names import formal_names
from neo4j_er.naming.model import Name
from neo4j_er.naming.spelling import latin, root, sound
from neo4j_er.naming.vocabulary import ABBREVIATIONS

_FILED_TOKENS = 3
_SOUGHT_TOKENS = 5
_SOUGHT_FORMAL_NAMES = 3
_LONGEST_KEY = 120

Keys = tuple[str, ...]


def blocking_keys(name: Name, head: Name | None) -> tuple[Keys, Keys]:
    """The index keys and the search keys. Only n: and i: depend much on the name's kind."""
    exact = ["n:" + name.key, "n:" + (name.other_key or name.key)]
    if name.is_opaque:
        return _distinct(exact), _distinct(exact)
    ranked = _rarest_first(name.tokens)
    if head:
        whole, parts = ["n:" + head.key], []
        ranked = _rarest_first(head.tokens)[:2] + _rarest_first(name.locality)[:1] + ranked
    else:
        whole, parts = _whole_keys(name), _part_keys(name)
    by_token = list(dict.fromkeys(["t:" + root(token) for token in ranked]))
    filed, sought = _acronym_keys(head or name)
    if head and name.initials:
        filed, sought = [*filed, "a:" + name.initials[0]], [*sought, "b:" + name.initials[0]]
    sought += _formal_name_keys(name.tokens) if name.is_personal else _other_spellings(name.tokens)
    return (
        _distinct(exact + whole + by_token[:_FILED_TOKENS] + parts + filed),
        _distinct(exact + whole + by_token[:_SOUGHT_TOKENS] + parts + sought),
    )


def _rarest_first(tokens: tuple[str, ...]) -> list[str]:
    telling = [token for token in tokens if len(token) > 1] or tokens
    return sorted(telling, key=token_rarity, reverse=True)


def _whole_keys(name: Name) -> list[str]:
    """The name in any order. One or two words go by their sound, which also survives many typos."""
    if len(name.tokens) > 2:
        return ["s:" + " ".join(sorted(map(root, name.tokens)))]
    return ["p:" + " ".join(sorted(map(sound, name.tokens)))]


def _part_keys(name: Name) -> list[str]:
    """The front and the end of a short name, as a typo spoils only one; or its initial and numbers."""
    tokens = name.tokens
    if is_syllabic(tokens[0]):
        return [] if name.is_personal or len(tokens[0]) < 2 else ["f:" + tokens[0][:2]]
    if name.is_personal and len(tokens) > 1:
        return _surname_keys(tokens[0], tokens)
    if numbers := [token for token in tokens if token[0].isdigit()]:
        initial = next((token[0] for token in tokens if token.isalpha()), "")
        return [f"d:{initial} {' '.join(numbers)}"] if initial and len(tokens) < 5 else []
    letters = latin("".join(tokens)) if len(tokens) < 3 else ""
    if len(letters) < 4 or not letters.isalpha():
        return []
    return ["f:" + letters[:4]] if len(tokens) > 1 else ["f:" + letters[:4], f"e:{letters[0]} {letters[-3:]}"]


def _surname_keys(given: str, tokens: tuple[str, ...]) -> list[str]:
    initial, surname = latin(given)[0], latin(tokens[-1])
    return [f"i:{initial} {surname[:4]}", f"e:{initial} {surname[-4:]}"]


def _formal_name_keys(tokens: tuple[str, ...]) -> list[str]:
    """Bill also looks where William is filed."""
    formal = sorted(formal_names().get(tokens[0], ()), key=lambda name: (token_rarity(name), name))
    formal = formal[:_SOUGHT_FORMAL_NAMES]
    if len(tokens) == 1:
        return ["t:" + root(name) for name in formal]
    return [key for name in formal if name[0] != tokens[0][0] for key in _surname_keys(name, tokens)]


def _other_spellings(tokens: tuple[str, ...]) -> list[str]:
    """Calif. also looks where California is filed, and Wal-Mart Stores where Walmart is."""
    if len(tokens) == 1:
        return ["n:" + word for word in sorted(ABBREVIATIONS.get(tokens[0], ()))]
    return ["n:" + tokens[0] + tokens[1]] if len(tokens) < 5 else []


def _acronym_keys(name: Name) -> tuple[list[str], list[str]]:
    """Two long names with equal initials do not meet: each seeks only acronyms and clipped names."""
    if name.is_acronym:
        letters = "".join(name.tokens)
        return ["b:" + letters], ["a:" + letters]
    forms = [form for form in (name.stated_acronym, *name.initials) if form]
    filed, sought = ["a:" + form for form in forms[:2]], ["b:" + form for form in forms]
    sizes = list(map(len, name.tokens))
    if forms and (name.clipped or (len(sizes) > 2 and min(sizes) == 1 and max(sizes) < 6)):
        return [*filed[:1], sought[0]], [filed[0], *sought]
    return filed, sought


def _distinct(keys: list[str]) -> Keys:
    return tuple(dict.fromkeys([key[:_LONGEST_KEY] for key in keys]))
