"""Well-known recipes as scorers. Each gives its parts, which add up to a confidence. Vetoes still apply."""

from collections.abc import Callable, Mapping

from rapidfuzz import fuzz
from rapidfuzz.distance import JaroWinkler

from neo4j_er.config.matching import MatchingSection
from neo4j_er.identity.decisions import Evidence
from neo4j_er.identity.evidence import similarity
from neo4j_er.identity.labels import read_label
from neo4j_er.identity.model import check_names, data_file, log_odds_of
from neo4j_er.identity.name_evidence import ONE_NAME, NamePair
from neo4j_er.identity.profile import Profile
from neo4j_er.identity.profiling import ROLE_ADDRESS
from neo4j_er.identity.scoring import Score
from neo4j_er.identity.search import Search

Numbers = Mapping[str, float]
Parts = dict[str, float]


def exact(a: Profile, b: Profile, names: NamePair, weights: Numbers) -> Parts:
    return {"equal_name": float(names.relation in ONE_NAME or not _names(a).isdisjoint(_names(b)))}


def cascade(a: Profile, b: Profile, names: NamePair, weights: Numbers) -> Parts:
    if (known := exact(a, b, names, weights))["equal_name"]:
        return known
    cosine = similarity(a, b)
    return {"fuzzy": _fuzzy(names)} if cosine is None else {"cosine": cosine}


def consolidate(a: Profile, b: Profile, names: NamePair, weights: Numbers) -> Parts:
    if names.relation in ONE_NAME and names.is_full:
        return {"equal_name": 1.0}
    overlaps = {
        "equal_name": not _names(a).isdisjoint(_names(b)),
        "alias_name": (not _names(a).isdisjoint(_aliases(b))) + (not _names(b).isdisjoint(_aliases(a))),
        "shared_alias": not _aliases(a).isdisjoint(_aliases(b)),
    }
    parts = {name: weights[name] * count for name, count in overlaps.items() if count}
    parts = {"cosine": similarity(a, b) or 0.0} | (parts or {"no_name_overlap": -weights["no_name_overlap"]})
    short, long = sorted((names.left.tokens, names.right.tokens), key=len)
    is_subset = set(short) <= set(long) and len(short) >= weights["least_subset"] * len(long)
    if len(short) < len(long) and (is_subset or f" {' '.join(short)} " in f" {' '.join(long)} "):
        return max(parts, {"contained_name": weights["contained_name"]}, key=lambda x: sum(x.values()))
    return parts


def signals(a: Profile, b: Profile, names: NamePair, weights: Numbers) -> Parts:
    left, right = a.facts, b.facts
    kinds = left.keys.keys() & right.keys.keys() - {ROLE_ADDRESS}
    found = {
        "jaro_winkler": JaroWinkler.similarity(" ".join(names.left.words), " ".join(names.right.words)),
        "exact_key": any(left.keys[kind] & right.keys[kind] for kind in kinds),
        "neighbour_jaccard": len(left.neighbours & right.neighbours)
        / (len(left.neighbours | right.neighbours) or 1),
        "cosine": similarity(a, b) or 0.0,
    }
    return {name: weights[name] * value for name, value in found.items()}


def blend(a: Profile, b: Profile, names: NamePair, weights: Numbers) -> Parts:
    cosine, fuzzy = similarity(a, b), _fuzzy(names)
    # A bare repeat of a known name is not embedded, and its text is the name's.
    cosine = float(fuzzy == 1) if cosine is None else cosine
    return {"cosine": weights["cosine"] * cosine, "fuzzy": weights["fuzzy"] * fuzzy}


_RECIPES: dict[str, Callable[[Profile, Profile, NamePair, Numbers], Parts]] = {
    recipe.__name__: recipe for recipe in (exact, cascade, consolidate, signals, blend)
}


class PresetScorer:
    def __init__(self, matching: MatchingSection) -> None:
        defaults = data_file("recipes")[matching.scorer]
        check_names(matching.weights, defaults)
        self._recipe = _RECIPES[matching.scorer]
        self._weights = defaults | matching.weights

    def score(self, search: Search, other: Profile, names: NamePair, together: bool) -> Score:
        parts = self._recipe(search.profile, other, names, self._weights)
        return Score(log_odds_of(round(sum(parts.values()), 6)), names, list(parts.items()))

    def lines(self, score: Score) -> list[Evidence]:
        total = sum(value for _, value in score.features)
        parts = [Evidence(name, value, value) for name, value in score.features]
        return [*parts, Evidence("recipe", total, score.log_odds - total)]


def _fuzzy(names: NamePair) -> float:
    return fuzz.token_sort_ratio(" ".join(names.left.words), " ".join(names.right.words)) / 100


def _names(profile: Profile) -> set[str]:
    return {read_label(label).name.key for label in profile.facts.names}


def _aliases(profile: Profile) -> set[str]:
    return {read_label(label).name.key for label in profile.facts.aliases}
