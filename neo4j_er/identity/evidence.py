"""What everything but their names says of two profiles. What one side lacks gives no evidence."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import log2

from rapidfuzz.distance import OSA

from neo4j_er.identity.domain import Domain
from neo4j_er.identity.marks import cast_mark, words_of
from neo4j_er.identity.name_evidence import ONE_NAME, SHORT_FORMS, Feature, NamePair, compare_labels
from neo4j_er.identity.profile import Facts, Profile, property_block
from neo4j_er.identity.profiling import ROLE_ADDRESS
from neo4j_er.identity.search import Search
from neo4j_er.identity.sketches import total_weight
from neo4j_er.identity.vetoes import fit_of_values

# A small memory says little of what is rare, so it is treated as if it held this many more entities.
_UNSEEN_ENTITIES = 20
_FEW_SHARERS = 3
_AGREEING_COSINE = 0.76


def circumstances(
    search: Search, other: Profile, names: NamePair, domain: Domain, together: bool
) -> list[Feature]:
    a, b = search.profile.facts, other.facts
    found: list[Feature] = [("prior", 1)]
    if a.count > 1 or b.count > 1:
        found.append(("mentions", round(log2(max(a.count, b.count)))))
    if fit := domain.fit_of_types(a.types, b.types):
        found.append((fit, 1))
    if a.keys and b.keys:
        found += _keys(search, other, names, domain)
    if a.fixed and b.fixed:
        found += _fixed_properties(search, b)
    if a.properties and b.properties:
        found += _properties(search, b, domain)
    cosine = similarity(search.profile, other)
    if a.described and b.described:
        found.append(("descriptions_agree" if _descriptions_agree(a, b, cosine) else "descriptions_clash", 1))
    if together:
        short = names.relation in SHORT_FORMS
        alike = names.relation in ONE_NAME or not (names.match.left_only or names.match.right_only)
        return [
            *found,
            ("short_form_in_document" if short else "variant_in_document" if alike else "same_document", 1),
        ]
    if a.neighbours and b.neighbours:
        found += _neighbours(search, b)
    if a.cast and b.cast:
        found += _cast(a, b)
    if a.words and b.words:
        found.append(("shared_words", min(total_weight(a.words & b.words), 40)))
        found.append(("many_words", (len(a.words) * len(b.words)).bit_length()))
    if cosine is not None and a.told and b.told:
        found.append(("context_cosine", round(cosine * 25) / 25))
    return found


def similarity(a: Profile, b: Profile) -> float | None:
    return None if a.vector is None or b.vector is None else float(a.vector.dot(b.vector))


def clash(a: Facts, b: Facts, domain: Domain) -> bool:
    """Whether they differ in something that has one value at a time, or in how they are described."""
    names = a.properties.keys() & b.properties.keys() & domain.one_valued_properties
    return (
        any(_differ(a.properties[name], b.properties[name]) for name in names)
        or _objects_differ(a, b)
        or bool(a.described and b.described and not _descriptions_agree(a, b, None))
    )


def _differ(a: frozenset[str], b: frozenset[str]) -> bool:
    return a.isdisjoint(b) and not _likeness(a, b)


def _objects_differ(a: Facts, b: Facts) -> bool:
    return any(a.objects[name].isdisjoint(b.objects[name]) for name in a.objects.keys() & b.objects.keys())


def _surprise(search: Search, block: str) -> float:
    """In bits, how unlikely two entities are to be in this block by chance."""
    # Rounding the size apart keeps a merge elsewhere from shifting this score.
    return round(log2(search.pool.size + _UNSEEN_ENTITIES)) - round(log2(search.sharers(block) + 1))


def _keys(search: Search, other: Profile, names: NamePair, domain: Domain) -> list[Feature]:
    a, b = search.profile.facts, other.facts
    found = set()
    for kind in a.keys.keys() & b.keys.keys():
        shared = a.keys[kind] & b.keys[kind]
        if not shared:
            found.add(
                "other_key" if kind in domain.unique_keys or kind == ROLE_ADDRESS else "other_local_key"
            )
        elif kind == ROLE_ADDRESS:
            found.add("common_key")
        elif kind not in domain.unique_keys:
            found.add("local_key" if min(map(search.sharers, shared)) < _FEW_SHARERS else "common_key")
        else:
            found.add(_unique_key(kind, min(map(search.sharers, shared)), names, a, b))
    if not found & {"unique_key", "common_key"} and not a.domains.isdisjoint(b.domains):
        found.add("mail_domain")
    return [(name, 1) for name in sorted(found)]


def _unique_key(kind: str, sharers: int, names: NamePair, a: Facts, b: Facts) -> str:
    """A few others with the key may be more duplicates, which only like names make credible."""
    if names.relation not in ("unlike", "overlap") and not names.match.near_twin:
        return "unique_key" if sharers < _FEW_SHARERS else "common_key"
    if sharers or _are_strangers(a, b):
        return "common_key"
    are_two_people = names.sort == "person" and names.is_full and names.match.near_twin != "surname"
    is_named = not (names.left.is_opaque or names.right.is_opaque)
    return "household_key" if are_two_people and is_named and kind in ("phone", "url") else "unique_key"


def _are_strangers(a: Facts, b: Facts) -> bool:
    """Whether three wholly unlike names would rest on one key, which is then a household's or an office's."""
    labels = sorted(a.names.keys() | b.names.keys())[:8]
    unlike = {
        pair
        for pair in combinations(labels, 2)
        if (names := compare_labels(*pair)).is_full
        and not (names.left.is_opaque or names.right.is_opaque)
        and names.match.left_only
        and names.match.right_only
        and names.match.near_twin != "surname"
    }
    return any(unlike.issuperset(combinations(three, 2)) for three in combinations(labels, 3))


def _fixed_properties(search: Search, b: Facts) -> Iterator[Feature]:
    a = search.profile.facts
    for name in sorted(a.fixed.keys() & b.fixed.keys()):
        if shared := a.fixed[name] & b.fixed[name]:
            yield "fixed_property", max([_surprise(search, property_block(name, value)) for value in shared])
        elif (fit := fit_of_values(a.fixed[name], b.fixed[name])) != "different":
            yield f"fixed_property_{fit}", 1


def _properties(search: Search, b: Facts, domain: Domain) -> list[Feature]:
    agreeing = []
    found: dict[str, int] = {}
    for name, own in search.profile.facts.properties.items():
        if (theirs := b.properties.get(name)) is None:
            continue
        if shared := own & theirs:
            agreeing.append(max([_surprise(search, property_block(name, value)) for value in shared]))
        else:
            differs = (
                "one_valued_property_differs" if name in domain.one_valued_properties else "property_differs"
            )
            fit = _likeness(own, theirs) or differs
            found[fit] = found.get(fit, 0) + 1
    return _strongest(agreeing, "shared_property", "more_shared_properties") + sorted(found.items())


@lru_cache(maxsize=1 << 14)
def _likeness(a: frozenset[str], b: frozenset[str]) -> str | None:
    if any(_is_slip(one, other) for one in a for other in b):
        return "property_typo"
    return "property_alike" if any(_overlap(one, other) for one in a for other in b) else None


def _overlap(a: str, b: str) -> bool:
    """Whether one has all the words of the other, or they share several and at least half."""
    fewer, more = sorted((words_of(a), words_of(b)), key=len)
    shared = len(fewer & more)
    return 0 < shared == len(fewer) < len(more) or (shared > 1 and 2 * shared >= len(fewer))


def _is_slip(a: str, b: str) -> bool:
    is_worded = len(a) > 4 and len(b) > 4 and any(map(str.isalpha, a))
    return is_worded and OSA.distance(a, b, score_cutoff=1) < 2


def _strongest(surprises: list[float], first: str, rest: str) -> list[Feature]:
    if not surprises:
        return []
    best, *others = sorted(surprises, reverse=True)
    return [(first, best), (rest, min(sum(others), 40))] if others else [(first, best)]


def _descriptions_agree(a: Facts, b: Facts, cosine: float | None) -> bool:
    """A bank in Chile and a bank in Norway are near in words and vectors, but their proper nouns clash."""
    if a.described_by and b.described_by:
        return not (a.described_by.isdisjoint(b.described) and b.described_by.isdisjoint(a.described))
    shared = len(a.described & b.described)
    if cosine is None:
        return shared > 0
    return cosine >= _AGREEING_COSINE or 2 * shared > min(len(a.described), len(b.described))


def _neighbours(search: Search, b: Facts) -> list[Feature]:
    a = search.profile.facts
    shared = a.neighbours & b.neighbours
    found = _strongest([_surprise(search, x) for x in shared], "shared_neighbour", "more_shared_neighbours")
    if shared:
        found.append(("many_neighbours", (len(a.neighbours) * len(b.neighbours)).bit_length()))
    if not a.roles.isdisjoint(b.roles):
        unshared = min(len(a.neighbours), len(b.neighbours)) - len(shared)
        found.append(("more_neighbours" if shared else "other_neighbours", min(unshared, 8)))
    if words := total_weight(a.neighbour_words & b.neighbour_words):
        found.append(("neighbours_alike", min(words, 20)))
    if a.objects and _objects_differ(a, b):
        found.append(("one_valued_relation_differs", 1))
    return found


def _cast(a: Facts, b: Facts) -> list[Feature]:
    shared = a.cast & b.cast
    if shared:
        shared = shared.difference([cast_mark(label[1:]) for facts in (a, b) for label in facts.names])
    fewest = min(len(a.cast), len(b.cast))
    if not shared:
        return [("other_company", min(fewest, 16))]
    return [
        ("shared_company", min(total_weight(shared), 30)),
        ("share_of_company", round(len(shared) / fewest, 1)),
    ]
