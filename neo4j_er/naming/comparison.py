"""How two names are related."""

from msgspec.structs import replace

from neo4j_er.naming.acronyms import same_letters, spells
from neo4j_er.naming.alignment import Alignment, align
from neo4j_er.naming.conflicts import conflict_of_tokens, conflict_of_wholes
from neo4j_er.naming.frequency import token_rarity
from neo4j_er.naming.model import Name, NameMatch, Relation
from neo4j_er.naming.parsing import parse_name
from neo4j_er.naming.twins import is_in_order, near_twin

# A name is related as its most doubtful pair of tokens is.
_MOST_DOUBTFUL_FIRST: tuple[Relation, ...] = (
    "contained", "initials", "typo", "nickname", "abbreviation", "transliteration", "inflection",
)  # fmt: skip
_ONE_NAME = ("equal", "known_alias", "abbreviation", "inflection", "transliteration", "typo", "acronym")


def compare_names(a: Name, b: Name) -> NameMatch:
    """Compare two names. One of unknown kind is read again as the other's kind."""
    if a.kind != b.kind and a.key != b.key:
        a = parse_name(a.text, b.kind) if a.kind == "unknown" else a
        b = parse_name(b.text, a.kind) if b.kind == "unknown" else b
    if a.key == b.key or (a.other_key or a.key) == (b.other_key or b.key):
        return _same(a, b)
    if (a.key, a.text) <= (b.key, b.text):
        return _compare(a, b)
    match = _compare(b, a)
    pairs = tuple([(left, right, similarity) for right, left, similarity in match.pairs])
    return replace(match, pairs=pairs, left_only=match.right_only, right_only=match.left_only)


def _same(a: Name, b: Name) -> NameMatch:
    conflict = conflict_of_wholes(a, b) if a.gender != b.gender else None
    if a.tokens == b.tokens:
        return NameMatch("equal", 1.0, tuple([(token, token, 1.0) for token in a.tokens]), conflict=conflict)
    is_alias = (a.known_as or b.known_as) and "".join(a.words) != "".join(b.words)
    return _as_wholes(a, b, "known_alias" if is_alias else "equal", 1.0, conflict)


def _as_wholes(a: Name, b: Name, relation: Relation, similarity: float, conflict: str | None) -> NameMatch:
    pair = (" ".join(a.tokens), " ".join(b.tokens), similarity)
    return NameMatch(relation, similarity, (pair,), conflict=conflict)


def _compare(a: Name, b: Name) -> NameMatch:
    conflict = conflict_of_wholes(a, b)
    if a.is_opaque or b.is_opaque:
        return NameMatch("unlike", 0.0, (), a.tokens, b.tokens, conflict)
    if a.is_acronym != b.is_acronym and (fit := _acronym_fit(a, b) if a.is_acronym else _acronym_fit(b, a)):
        return _as_wholes(a, b, "acronym", fit, conflict)
    personal = (a.is_personal or b.is_personal) and (a.kind == b.kind or a.is_personal == b.is_personal)
    found = align(a, b, personal)
    if a.head or b.head:
        return _compare_segmented(a, b, found)
    return NameMatch(
        _relation(a, b, found, personal),
        _similarity(found),
        tuple(found.pairs),
        tuple(found.left),
        tuple(found.right),
        conflict or conflict_of_tokens(a, b, found, personal),
        near_twin(a, b, found, personal),
    )


def _acronym_fit(short: Name, long: Name) -> float:
    letters = "".join(short.tokens)
    if letters == long.stated_acronym:
        return 0.95
    if long.head or letters in long.tokens:
        return 0.0
    if any(same_letters(letters, initials) for initials in long.initials):
        return 0.8 if len(letters) > 2 else 0.6
    return 0.6 if long.initials and len(letters) > 2 and spells(letters, long.words) else 0.0


def _compare_segmented(a: Name, b: Name, found: Alignment) -> NameMatch:
    """The heads decide: departments, street numbers and postcodes come and go."""
    heads = compare_names(*(parse_name(name.head, name.kind) if name.head else name for name in (a, b)))
    relation, twin = _relation(a, b, found, personal=False), heads.near_twin
    if (found.left or found.right) and heads.relation in _ONE_NAME and not heads.conflict and not twin:
        relation = "same_head"
    conflict = heads.conflict
    if a.kind != "organization" and found.left and found.right and len(a.segments) == len(b.segments):
        conflict, twin = conflict or conflict_of_tokens(a, b, found, personal=False), twin or "different_word"
    return NameMatch(
        relation,
        _similarity(found),
        tuple(found.pairs),
        tuple(found.left),
        tuple(found.right),
        conflict,
        twin,
    )


def _relation(a: Name, b: Name, found: Alignment, personal: bool) -> Relation:
    if not found.pairs:
        return "unlike"
    if found.left and found.right:
        return "overlap"
    if found.left or found.right:
        same_ends = a.tokens[0] == b.tokens[0] and a.tokens[-1] == b.tokens[-1]
        return "middle_name" if personal and same_ends and len(found.pairs) > 1 else "contained"
    for relation in _MOST_DOUBTFUL_FIRST:
        if relation in found.relations:
            return relation
    return "equal" if is_in_order(a, b, found) else "reordered"


def _similarity(found: Alignment) -> float:
    if not found.pairs:
        return 0.0
    shared = total = 0.0
    for left, right, similarity in found.pairs:
        weight = token_rarity(left) + token_rarity(right)
        shared += weight * similarity
        total += weight
    return shared / (total + sum(map(token_rarity, found.left + found.right)))
