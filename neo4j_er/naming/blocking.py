"""The keys that a name is filed and sought under.

n: the normal form      s: the tokens' roots, sorted    t: the root of one token
p: a phonetic code      i: an initial and a surname     h: the head of an affiliation
a: a long name's initials, sought by acronyms           b: an acronym, sought by long names
"""

from neo4j_er.naming.frequency import token_rarity
from neo4j_er.naming.model import Name
from neo4j_er.naming.spelling import latin, root, sound

_FILED_TOKENS = 3
_SOUGHT_TOKENS = 5
_LONGEST_KEY = 120

Keys = tuple[str, ...]


def blocking_keys(name: Name, as_written: str, head: Name | None) -> tuple[Keys, Keys]:
    """The index keys and the search keys. `as_written` is a form of the name that no kind changes."""
    shared = ["n:" + name.key, "n:" + (name.other_key or name.key), "n:" + as_written]
    if name.is_opaque:
        return _distinct(shared[:1]), _distinct(shared[:1])
    tokens = name.tokens
    roots = list(map(root, tokens))
    if head:
        shared.append("n:" + head.key)
    elif len(tokens) > 1:
        shared.append("s:" + " ".join(sorted(roots)))
    if name.is_personal and len(tokens) > 1:
        shared.append(f"i:{latin(tokens[0])[0]} {roots[-1]}")
    ranked = sorted(tokens, key=token_rarity, reverse=True)
    if head:
        ranked = sorted(head.tokens, key=token_rarity, reverse=True)[:2] + ranked
    by_token = ["t:" + root(token) for token in ranked if len(token) > 1 or len(tokens) == 1]
    by_sound = [] if head else ["p:" + " ".join(sorted(map(sound, ranked[:2])))]
    filed, sought = _acronym_keys(head or name)
    return (
        _distinct(shared + by_token[:_FILED_TOKENS] + by_sound + filed),
        _distinct(shared + by_sound + by_token[:_SOUGHT_TOKENS] + sought),
    )


def _acronym_keys(name: Name) -> tuple[list[str], list[str]]:
    """Two long names with equal initials do not meet: each seeks only acronyms."""
    if name.is_acronym:
        letters = latin("".join(name.tokens))
        return ["b:" + letters], ["a:" + letters]
    forms = [latin(form) for form in (name.stated_acronym, *name.initials) if form]
    return ["a:" + form for form in forms[:2]], ["b:" + form for form in forms]


def _distinct(keys: list[str]) -> Keys:
    return tuple(dict.fromkeys([key[:_LONGEST_KEY] for key in keys]))
