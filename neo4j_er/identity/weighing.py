"""Scores of candidates, vetoes over them, and what rivals do to them."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from math import exp, log

from neo4j_er.config import Config
from neo4j_er.identity.decisions import Evidence, Match
from neo4j_er.identity.domain import Domain
from neo4j_er.identity.evidence import clash
from neo4j_er.identity.model import Curves, load_model, log_odds_of, probability
from neo4j_er.identity.name_evidence import best_pair
from neo4j_er.identity.pool import Pool
from neo4j_er.identity.presets import PresetScorer
from neo4j_er.identity.profile import Profile
from neo4j_er.identity.scoring import ModelScorer, Score, Scorer
from neo4j_er.identity.search import Search
from neo4j_er.identity.vetoes import veto_of_facts, veto_of_names

# Below this a candidate is no rival and no doubt, so its names need not be searched for a veto.
NEGLIGIBLE = -2.5
_MOST_RIVALS = 4
_MOST_ODDS_OF_A_PIECE = 12.0


class Scales:
    """Stateless, so threads may share it."""

    def __init__(self, config: Config, curves: Curves | None = None) -> None:
        matching = config.matching
        self.domain = Domain(config)
        self.is_model = matching.scorer == "model"
        self.scorer: Scorer = (
            ModelScorer(self.domain, load_model(matching.weights, curves))
            if self.is_model
            else PresetScorer(matching)
        )
        self.join = log_odds_of(matching.join)
        self.review = log_odds_of(matching.review)
        self._least = min(NEGLIGIBLE, self.review)

    def search(self, profile: Profile, pool: Pool, filed: bool = False) -> Search:
        return Search(profile, pool, self.domain, filed)

    def pair(self, search: Search, other: Profile, entity: str = "", together: bool = False) -> Score:
        """One pair in full, even if it is vetoed."""
        a, b = search.profile.facts, other.facts
        names = best_pair(search.profile, other)
        score = self.scorer.score(search, other, names, together or not a.sources.isdisjoint(b.sources))
        score.entity, score.veto = entity, veto_of_facts(a, b, self.domain) or veto_of_names(a, b)
        return score

    def weigh(
        self,
        search: Search,
        entities: Iterable[str],
        mates: Collection[str] | None = None,
        everything: bool = False,
    ) -> list[Score]:
        """The loaded entities that are not vetoed, best first. `mates` hold a mention of its document."""
        own, profiles, scores = search.profile, search.pool.profiles, []
        for entity in entities:
            other = profiles.get(entity)
            if other is None or veto_of_facts(own.facts, other.facts, self.domain):
                continue
            together = entity in (mates or ()) or not own.facts.sources.isdisjoint(other.facts.sources)
            score = self.scorer.score(search, other, best_pair(own, other), together)
            if (everything or score.log_odds >= self._least) and not veto_of_names(own.facts, other.facts):
                score.entity = entity
                scores.append(score)
        return sorted(scores, key=_log_odds, reverse=True) if len(scores) > 1 else scores

    def among(self, score: Score, scores: Sequence[Score], pool: Pool, only_distinct: bool = False) -> Score:
        """A score as its rivals leave it.

        Two candidates that nothing tells apart may be pieces of one thing. Strong evidence for both then
        speaks for that, so the odds of such a rival level off.
        """
        if len(scores) < 2 or not self.is_model:
            return score
        rivals = [
            x for x in scores[: _MOST_RIVALS + 1] if x.entity != score.entity and x.log_odds > NEGLIGIBLE
        ]
        total, own = 0.0, pool.profiles[score.entity]
        for rival in rivals:
            odds = exp(min(rival.log_odds, 50))
            if self.are_distinct(own, pool.profiles[rival.entity]):
                total += odds
            elif not only_distinct:
                total += odds / (1 + odds / _MOST_ODDS_OF_A_PIECE)
        return against(score, total, len(rivals))

    def are_distinct(self, a: Profile, b: Profile) -> bool:
        """Whether something that needs no statistics tells two entities apart."""
        if veto_of_facts(a.facts, b.facts, self.domain) or clash(a.facts, b.facts, self.domain):
            return True
        names = best_pair(a, b)
        differ = names.match.near_twin or (names.match.left_only and names.match.right_only)
        return bool(differ and names.is_full) or veto_of_names(a.facts, b.facts) is not None

    def match(self, score: Score) -> Match:
        confidence = 0.0 if score.veto else probability(score.log_odds)
        return Match(score.entity, confidence, self.scorer.lines(score), score.veto)


def against(score: Score, odds: float, rivals: int) -> Score:
    """A score beside rivals whose odds add up to `odds`."""
    if not odds:
        return score
    line = Evidence("rivals", rivals, -log(1 + odds))
    return replace(score, log_odds=score.log_odds + line.weight, adjustments=(*score.adjustments, line))


def _log_odds(score: Score) -> float:
    return score.log_odds
