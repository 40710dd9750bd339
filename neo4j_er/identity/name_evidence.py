"""What two profiles' names say for and against their being one thing."""

from functools import lru_cache
from math import log2
from typing import NamedTuple

from rapidfuzz import fuzz, process

from neo4j_er.identity.labels import read_label
from neo4j_er.identity.profile import Profile
from neo4j_er.identity.search import Search
from neo4j_er.naming import Name, NameMatch, compare_names, token_rarity
from neo4j_er.naming.spelling import root

Feature = tuple[str, float]

ONE_NAME = frozenset({"equal", "known_alias", "alias"})
SHORT_FORMS = frozenset({"contained", "acronym", "initials", "middle_name", "same_head"})
_MOST_PAIRS = 4


class NamePair(NamedTuple):
    """Two labels compared: all that does not depend on the pool."""

    rank: float
    relation: str
    sort: str  # person, place, address or thing: each has its own weights
    left: Name
    right: Name
    match: NameMatch
    features: tuple[Feature, ...]
    is_full: bool
    shared_blocks: tuple[str, ...]  # of the left name's tokens that found a partner
    unshared_blocks: tuple[str, ...]


@lru_cache(maxsize=1 << 15)
def compare_labels(a: str, b: str, as_alias: bool = False) -> NamePair:
    label, right = read_label(a), read_label(b).name
    left = label.name
    match = compare_names(left, right)
    relation = "alias" if as_alias else match.relation
    if relation == "equal" and match.near_twin:
        relation = "reordered"
    sort = _sort(left, right, relation)
    full = [
        name.is_full and (sort != "person" or name.is_personal or len(name.tokens) > 1)
        for name in (left, right)
    ]
    unshared = {"t:" + root(token) for token in match.left_only}
    tokens = [key for key in label.loose if key[0] == "t"]
    return NamePair(
        match.similarity
        + (relation in ONE_NAME)
        + 0.2 * (relation == "same_head")
        - 0.1 * bool(match.near_twin),
        relation,
        sort,
        left,
        right,
        match,
        _features(left, right, match, relation, sum(full)),
        all(full),
        tuple([key for key in tokens if key not in unshared]),
        tuple([key for key in tokens if key in unshared]),
    )


def best_pair(a: Profile, b: Profile) -> NamePair:
    """The two names that are most alike. A short form counts only where a side has nothing fuller."""
    left, right = a.facts, b.facts
    if len(left.names) == 1 == len(right.names):
        best = compare_labels(a.leading[0], b.leading[0])
    else:
        best = max([compare_labels(*pair) for pair in _worth_comparing(a, b)], key=_rank)
    if best.relation not in ONE_NAME and (left.aliases or right.aliases):
        return max(_alias_pairs(a, b), key=lambda pair: (pair.is_full, pair.left.rarity), default=best)
    return best


def name_features(pair: NamePair, search: Search, other: Profile) -> list[Feature]:
    features = list(pair.features)
    own = search.profile
    if len(own.facts.names) > 1 or len(other.facts.names) > 1:
        main = compare_labels(own.leading[0], other.leading[0])
        if main.rank < pair.rank:
            name = (
                "main_names_differ" if main.match.left_only and main.match.right_only else "other_main_name"
            )
            features.append((name, round(1 - main.match.similarity, 1)))
    if pair.relation in ONE_NAME:
        features.append(("namesakes", _doublings(namesakes(pair, search, other))))
    if counts := [search.others(key, other) for key in pair.shared_blocks if key in search.loose]:
        is_word = not pair.is_full or len(pair.match.pairs) == 1
        features.append(
            ("others_with_the_word" if is_word else "others_with_the_words", _doublings(min(counts)))
        )
    if counts := [search.others(key, other) for key in pair.unshared_blocks if key in search.loose]:
        features.append(("others_with_the_extra_word", _doublings(min(counts))))
    return features


def namesakes(pair: NamePair, search: Search, other: Profile) -> int:
    """How many more entities of a compatible kind bear the name."""
    form = "n:" + pair.left.key
    blocks = search.pool.blocks
    count = sum([blocks[key].count for key in search.exact if key in blocks and key[1:] == form])
    return max(0, count - 1 - search.filed)


def _doublings(count: int) -> float:
    return round(2 * log2(1 + count)) / 2


def _rank(pair: NamePair) -> float:
    return pair.rank


def _worth_comparing(a: Profile, b: Profile) -> list[tuple[str, str]]:
    left, right = _proper(a), _proper(b)
    if not (left and right):
        left, right = sorted(a.facts.names), sorted(b.facts.names)
    if len(left) * len(right) <= _MOST_PAIRS:
        return [(one, other) for one in left for other in right]
    keys = {label: read_label(label).name.key for label in right}
    found = []
    for one in left:
        key = read_label(one).name.key
        found += [
            (-score, one, other) for _, score, other in process.extract(key, keys, scorer=fuzz.ratio, limit=2)
        ]
    found.sort()
    if found[0][0] == -100:
        return [found[0][1:]]
    return [(one, other) for _, one, other in found[: _MOST_PAIRS - 1]] + [(a.leading[0], b.leading[0])]


def _proper(profile: Profile) -> list[str]:
    """Its full names, and an acronym that it nearly always goes by."""
    facts = profile.facts
    found = [label for label in facts.names if _is_proper(label)]
    usual = [x for x, count in facts.names.items() if count > 4 * (facts.count - count) and x not in found]
    return sorted(found + [label for label in usual if found and read_label(label).name.is_acronym])


@lru_cache(maxsize=1 << 16)
def _is_proper(label: str) -> bool:
    name = read_label(label).name
    return name.is_full and (not name.is_acronym or bool(name.known_as))


def _alias_pairs(a: Profile, b: Profile) -> list[NamePair]:
    """A name that is the other's alias. An alias never meets an alias."""
    pairs = []
    for left, right in ((a.facts.names, b.facts.aliases), (a.facts.aliases, b.facts.names)):
        labels = {key: label for label in sorted(right) for key in read_label(label).spellings}
        for label in sorted(left):
            pairs += [
                compare_labels(label, labels[key], True)
                for key in read_label(label).spellings
                if key in labels
            ]
    return pairs


def _sort(a: Name, b: Name, relation: str) -> str:
    if "person" in (a.kind, b.kind) or (a.is_personal and b.is_personal):
        return "person"
    # With no type, a lone word may be anything, until it is seen beside a person's name that has it.
    lone, fuller = sorted((a, b), key=lambda name: len(name.tokens))
    if relation == "contained" and fuller.is_personal and lone.kind == "unknown" and len(lone.tokens) == 1:
        return "person"
    if a.head or b.head:
        return "address"
    return "place" if "location" in (a.kind, b.kind) else "thing"


def _features(a: Name, b: Name, match: NameMatch, relation: str, full: int) -> tuple[Feature, ...]:
    features: list[Feature] = [(relation.removesuffix("_name") + "_name", 1)]
    shared = sum(min(_rarity(left), _rarity(right)) for left, right, _ in match.pairs)
    if relation in ONE_NAME:
        features.append(("name_rarity", round(min(a.rarity, b.rarity))))
        if a.is_acronym and b.is_acronym and not a.known_as:
            features.append(("only_an_acronym", 1))
    else:
        features += [("name_similarity", round(match.similarity * 20) / 20), ("shared_rarity", round(shared))]
        less, more = sorted(
            round(sum(map(token_rarity, side))) for side in (match.left_only, match.right_only)
        )
        features += [
            (name, value) for name, value in (("differing_words", less), ("extra_words", more)) if value
        ]
        if match.pairs:
            weakest = min(similarity for _, _, similarity in match.pairs)
            features.append(("weakest_word", round(weakest, 1)))
    if a.known_as or b.known_as:
        features.append(("well_known_name" if a.key == b.key else "one_well_known_name", 1))
    if full < 2:
        features.append(("partial_name" if full else "partial_names", 1))
    if match.near_twin:
        features.append((f"twin_{match.near_twin}", 1))
    return tuple(features)


def _rarity(words: str) -> float:
    return sum(map(token_rarity, words.split()))
