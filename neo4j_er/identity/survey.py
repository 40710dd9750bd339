"""What some entities of a pool, and their likely partners, see around them."""

from collections.abc import Collection, Iterable
from functools import partial
from math import inf
from typing import NamedTuple

from neo4j_er.identity.decisions import Ledger, Pair, Ties, pair_of
from neo4j_er.identity.matcher import Matcher
from neo4j_er.identity.model import probability
from neo4j_er.identity.pool import Pool
from neo4j_er.identity.scoring import Score
from neo4j_er.identity.search import Search

_NO_TIES = Ties()


class View(NamedTuple):
    search: Search
    candidates: list[str]  # vetoed and unlikely ones too
    scores: list[Score]


class Survey:
    """An entity's view is the same whoever asks for it, so a pair is judged alike from either end."""

    def __init__(self, entities: Collection[str], pool: Pool, matcher: Matcher, ledger: Ledger) -> None:
        self.pool, self.scales = pool, matcher.scales
        self._matcher, self._ledger = matcher, ledger
        self.views: dict[str, View] = {}
        self.look_from(entities)
        queued = ledger.pending(entities)
        pairs = {pair_of(entity, other) for entity, others in queued.items() for other in others}
        for entity in entities:
            scores = self.views[entity].scores
            pairs.update(pair_of(entity, x.entity) for x in scores if x.log_odds >= self.scales.review)
        self.pairs = sorted(pairs)
        self.look_from({entity for pair in pairs for entity in pair})
        pairs.update(pair_of(entity, x.entity) for entity, view in self.views.items() for x in view.scores)
        self._ties = ledger.ties(pairs)

    def look_from(self, entities: Iterable[str]) -> None:
        pool, matcher = self.pool, self._matcher
        new = {entity: pool.profiles[entity] for entity in sorted(entities) if entity not in self.views}
        if not new:
            return
        self._ledger.gather(list(new.values()))
        seekers = [entity for entity, profile in new.items() if self._seeks(entity)]
        nearest = (
            dict(zip(seekers, self._ledger.nearest([new[x] for x in seekers]), strict=True))
            if seekers
            else {}
        )
        for entity, profile in new.items():
            search = self.scales.search(profile, pool, filed=True)
            found = dict.fromkeys([*search.candidates([entity]), *nearest.get(entity, ())])
            candidates = [other for other in found if other != entity and other in pool.profiles]
            self.views[entity] = View(search, candidates, matcher.scales.weigh(search, candidates))

    def ties(self, pair: Pair) -> Ties:
        return self._ties.get(pair, _NO_TIES)

    def are_apart(self, a: str, b: str) -> bool:
        """Whether a verdict or a relation says that they are two things."""
        ties = self.ties(pair_of(a, b))
        return ties.rejected or not all(map(self.scales.domain.is_naming, ties.predicates))

    def judge(self, pair: Pair) -> Score | None:
        """The lower of the two sides' scores, each among its rivals; None if it is not worth a review."""
        if self.are_apart(*pair):
            return None
        small, large = sorted(pair, key=lambda entity: self.pool.profiles[entity].count)
        least = self.scales.review if self.ties(pair).held is None else -inf
        sides = []
        for entity, other in (small, large), (large, small):
            if not (side := self._side(entity, other, entity == large, least)):
                return None
            sides.append(side)
        return min(sides, key=lambda score: score.log_odds)

    def _side(self, entity: str, other: str, gathers: bool, least: float) -> Score | None:
        """The larger entity may well gather several pieces, so on its side only distinct ones compete."""
        view = self.views[entity]
        score = next((x for x in view.scores if x.entity == other), None)
        score = score or self.scales.pair(view.search, self.pool.profiles[other], other)
        if score.veto or score.log_odds < least:  # Rivals only lower a score.
            return None
        rivals = [x for x in view.scores if x is not score and not self.are_apart(entity, x.entity)]
        score = self.scales.among(score, [score, *rivals], self.pool, partial(self._kinship, other, gathers))
        return score if score.log_odds >= least else None

    def _kinship(self, entity: str, gathers: bool, rival: str) -> float | None:
        if self.are_apart(entity, rival):
            return 0
        known = (probability(x.log_odds) for x in self.views[entity].scores if x.entity == rival)
        return 1 if gathers else next(known, None)

    def _seeks(self, entity: str) -> bool:
        """The model can merge only what keys find, so only a description makes the search worth its cost."""
        profile = self.pool.profiles[entity]
        worth = not self.scales.is_model or bool(profile.facts.described)
        return worth and self._matcher.seeks_vectors(profile, self.pool)
