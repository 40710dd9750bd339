"""Scores of candidates, vetoes over them, and what rivals do to them."""

from collections.abc import Callable, Collection, Iterable, Sequence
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
from neo4j_er.identity.rules import is_backed_by_facts
from neo4j_er.identity.scoring import ModelScorer, Score, Scorer
from neo4j_er.identity.search import Search
from neo4j_er.identity.vetoes import veto_of_facts, veto_of_names

# Below this a candidate is no rival and no doubt, so its names need not be searched for a veto.
NEGLIGIBLE = -2.5
_MOST_RIVALS = 4
_ODDS_OF_A_PIECE = 2.0
_ODDS_OF_AN_UNLIKE_PIECE = 5.0
_USUAL_MENTIONS = 8
_TIE = 0.3

# The chance that a rival is the same thing as the candidate: 0 if that is ruled out, None if it is not known.
Kinship = Callable[[str], float | None]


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
        if len(scores) > 1:
            scores.sort(key=lambda x: -x.log_odds - self.is_model * _prominence(profiles[x.entity]))
        return scores

    def among(
        self, score: Score, scores: Sequence[Score], pool: Pool, kinship: Kinship | None = None
    ) -> Score:
        """A score as its rivals leave it. `kinship` tells what is known of a rival beyond its profile."""
        if len(scores) < 2 or not self.is_model:
            return score
        rivals = [
            x for x in scores[: _MOST_RIVALS + 1] if x.entity != score.entity and x.log_odds > NEGLIGIBLE
        ]
        own, total = pool.profiles[score.entity], 0.0
        for rival in rivals:
            chance = kinship(rival.entity) if kinship else None
            total += self.odds(score, own, rival, pool.profiles[rival.entity], chance)
        return against(score, total, len(rivals))

    def odds(
        self, score: Score, own: Profile, rival: Score, other: Profile, chance: float | None = None
    ) -> float:
        """How much a rival weighs against a candidate. `chance` is that of their being one thing, if known.

        Two candidates may be pieces of one thing. Strong evidence for both says so, and the odds level off.
        """
        odds = exp(min(rival.log_odds + _prominence(other) - _prominence(own), 200))
        if chance == 0 or (odds < 1 and chance is None) or self._are_vetoed(own, other):
            return odds
        is_tie = abs(score.log_odds - log(odds)) < _TIE or abs(score.log_odds - rival.log_odds) < 1e-6
        if self._differ(own, other):
            is_piece = rival.names.sort == "address" or (not is_tie and _is_own_evidence(rival))
            return odds / (1 + odds / _ODDS_OF_AN_UNLIKE_PIECE) if is_piece else odds
        if chance is None and is_tie:
            return odds
        return (1 - (chance or 0)) * odds / (1 + odds / _ODDS_OF_A_PIECE)

    def are_distinct(self, a: Profile, b: Profile) -> bool:
        """Whether something that needs no statistics tells two entities apart."""
        return self._differ(a, b) or self._are_vetoed(a, b)

    def _differ(self, a: Profile, b: Profile) -> bool:
        names = best_pair(a, b)
        differ = names.match.near_twin or (names.match.left_only and names.match.right_only)
        return bool(differ and names.is_full) or clash(a.facts, b.facts, self.domain)

    def _are_vetoed(self, a: Profile, b: Profile) -> bool:
        return bool(veto_of_facts(a.facts, b.facts, self.domain) or veto_of_names(a.facts, b.facts))

    def match(self, score: Score) -> Match:
        confidence = 0.0 if score.veto else probability(score.log_odds)
        return Match(score.entity, confidence, self.scorer.lines(score), score.veto)


def against(score: Score, odds: float, rivals: int) -> Score:
    """A score beside rivals whose odds add up to `odds`."""
    if not odds:
        return score
    line = Evidence("rivals", rivals, -log(1 + odds))
    return replace(score, log_odds=score.log_odds + line.weight, adjustments=(*score.adjustments, line))


def _is_own_evidence(rival: Score) -> bool:
    """Neighbours do not count for a given name or surname, since colleagues and relatives share them."""
    found = dict(rival.features)
    return is_backed_by_facts(found) and (rival.names.is_full or "shared_neighbour" not in found)


def _prominence(profile: Profile) -> float:
    """Of two that fit alike, the one that is mentioned far more often is the likelier."""
    return log(profile.count + _USUAL_MENTIONS)
