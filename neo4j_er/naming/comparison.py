"""How two names are related."""

from msgspec.structs import replace
from rapidfuzz.distance import OSA

from neo4j_er.naming.acronyms import acronym_fit
from neo4j_er.naming.alignment import Alignment, align
from neo4j_er.naming.conflicts import conflict_of_tokens, conflict_of_wholes
from neo4j_er.naming.frequency import token_rarity
from neo4j_er.naming.given_names import is_given_name
from neo4j_er.naming.model import Name, NameMatch, Relation
from neo4j_er.naming.parsing import parse_name
from neo4j_er.naming.segments import INSTITUTIONS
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
    if a.is_acronym != b.is_acronym and (fit := acronym_fit(a, b) if a.is_acronym else acronym_fit(b, a)):
        return _as_wholes(a, b, "acronym", fit, conflict)
    personal = _are_people(a, b)
    found = align(a, b, personal)
    if (a.head or b.head) and not personal:
        return _compare_segmented(a, b, found)
    conflict = conflict or conflict_of_tokens(a, b, found, personal)
    if len(a.tokens) != len(b.tokens) and not conflict and _is_typo_across_words(a, b, found):
        return _as_wholes(a, b, "typo", 0.85, None)
    return _match(_relation(a, b, found, personal), found, conflict, near_twin(a, b, found, personal))


def _are_people(a: Name, b: Name) -> bool:
    if a.kind != "unknown" or b.kind != "unknown":
        return a.is_personal and b.is_personal
    # Alone, "Bob Gates" might be a thing. Beside "Robert Gates" it is not.
    share_a_surname = a.tokens[-1] == b.tokens[-1] and len(a.tokens) == len(b.tokens) == 2
    return (
        a.is_personal
        or b.is_personal
        or (share_a_surname and is_given_name(a.tokens[0]) and is_given_name(b.tokens[0]))
    )


def _is_typo_across_words(a: Name, b: Name, found: Alignment) -> bool:
    """One slip, in names that are also spaced differently: "Tensorflwo" and "Tensor Flow"."""
    unpaired = found.left + found.right
    if not unpaired or len(a.key) < 8 or OSA.distance("".join(a.words), "".join(b.words), score_cutoff=1) > 1:
        return False
    return all(len(token) > 1 and token.isalpha() for token in unpaired)


def _compare_segmented(a: Name, b: Name, found: Alignment) -> NameMatch:
    """The heads decide: departments, street numbers and postcodes come and go."""
    heads = compare_names(_head(a), _head(b))
    relation, conflict, twin = _relation(a, b, found, personal=False), heads.conflict, heads.near_twin
    if not found.left and not found.right:
        conflict = conflict_of_tokens(a, b, found, personal=False)
    elif heads.relation in _ONE_NAME and not conflict and not twin:
        relation, twin = "same_head", "locality" if _are_elsewhere(a, b) else None
    if a.kind != "organization" and found.left and found.right and INSTITUTIONS.isdisjoint(a.tokens):
        twin = twin or near_twin(a, b, found, personal=False)
        if len(a.segments) == len(b.segments) and len(found.left) == len(found.right) == 1:
            conflict = conflict or conflict_of_tokens(a, b, found, personal=False)
    return _match(relation, found, conflict, twin)


def _head(name: Name) -> Name:
    return parse_name(name.head, name.kind) if name.head else name


def _are_elsewhere(a: Name, b: Name) -> bool:
    """Two campuses or offices of one body."""
    if not a.locality or not b.locality or a.locality == b.locality:
        return False
    return not set(a.locality) <= set(b.words) and not set(b.locality) <= set(a.words)


def _match(relation: Relation, found: Alignment, conflict: str | None, twin: str | None) -> NameMatch:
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
