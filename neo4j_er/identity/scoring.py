"""The score of one pair of profiles, with no regard to rivals."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from neo4j_er.identity.decisions import Evidence
from neo4j_er.identity.domain import Domain
from neo4j_er.identity.evidence import circumstances
from neo4j_er.identity.model import Weights
from neo4j_er.identity.name_evidence import Feature, NamePair, name_features
from neo4j_er.identity.profile import Profile
from neo4j_er.identity.rules import bound
from neo4j_er.identity.search import Search


@dataclass(slots=True)
class Score:
    log_odds: float
    names: NamePair
    features: Sequence[Feature] = ()
    # Lines that are not the model's: a rule, a preset's recipe, the margin over rivals.
    adjustments: tuple[Evidence, ...] = ()
    entity: str = ""
    veto: str | None = None


class Scorer(Protocol):
    def score(self, search: Search, other: Profile, names: NamePair, together: bool) -> Score:
        """`together` says that the two have a document in common."""

    def lines(self, score: Score) -> list[Evidence]:
        """They add up to the log-odds."""


class ModelScorer:
    def __init__(self, domain: Domain, weights: dict[str, Weights]) -> None:
        self._domain = domain
        self._weights = weights

    def score(self, search: Search, other: Profile, names: NamePair, together: bool) -> Score:
        features = name_features(names, search, other)
        features += circumstances(search, other, names, self._domain, together)
        log_odds = sum(map(self._weights[names.sort].__getitem__, features))
        if rule := bound(log_odds, names, dict(features), search.pool.size):
            return Score(log_odds + rule[1], names, features, (Evidence(rule[0], 1, rule[1]),))
        return Score(log_odds, names, features)

    def lines(self, score: Score) -> list[Evidence]:
        weights = self._weights[score.names.sort]
        lines = [Evidence(*feature, weight) for feature in score.features if (weight := weights[feature])]
        return [*lines, *score.adjustments]
