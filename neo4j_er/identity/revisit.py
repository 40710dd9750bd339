"""One round of dreaming: what to merge, detach, queue and take off the queue."""

from collections.abc import Collection
from dataclasses import replace

from neo4j_er.identity.decisions import Ledger, Merge, Pair, Round
from neo4j_er.identity.detaching import Detacher
from neo4j_er.identity.matcher import Matcher
from neo4j_er.identity.pool import Pool
from neo4j_er.identity.profile import fingerprint
from neo4j_er.identity.rules import SMALL_MEMORY
from neo4j_er.identity.scoring import Score
from neo4j_er.identity.survey import Survey

__all__ = ["fingerprint", "revisit"]

_DETACHING_ROUNDS = 25


def revisit(
    entities: Collection[str], pool: Pool, matcher: Matcher, ledger: Ledger, number: int = 0
) -> Round:
    """Weighs these entities, which must be loaded, against all others. It changes nothing in the pool.

    `number` counts the rounds before this one. Late rounds only merge, so a run is certain to end.
    """
    entities = sorted(entity for entity in entities if entity in pool.profiles)
    survey, scales, result = Survey(entities, pool, matcher, ledger), matcher.scales, Round()
    scores = {pair: survey.judge(pair) for pair in survey.pairs}
    open_pairs = {pair: score for pair, score in scores.items() if score}
    busy: set[str] = set()
    for pair, score in sorted(open_pairs.items(), key=lambda item: -item[1].log_odds):
        if score.log_odds >= scales.join and busy.isdisjoint(pair) and not _is_held(pair, survey):
            result.merges.append(Merge(pair, scales.match(replace(score, entity=pair[1]))))
            busy.update(pair)
    if scales.is_model and number < _DETACHING_ROUNDS:
        result.detachments = Detacher(survey, ledger, entities).detachments(busy)
        busy.update(detach.entity for detach in result.detachments)
    for pair, found in scores.items():
        if busy.isdisjoint(pair):
            _settle(pair, found, survey, result)
    if busy:
        result.again = _unsettled(survey, busy)
    result.surveyed = len(survey.views)
    return result


def _is_held(pair: Pair, survey: Survey) -> bool:
    held, profiles = survey.ties(pair).held, survey.pool.profiles
    return held is not None and held == fingerprint(profiles[pair[0]], profiles[pair[1]])


def _settle(pair: Pair, score: Score | None, survey: Survey, result: Round) -> None:
    pending = survey.ties(pair).pending
    if score and (score.log_odds >= survey.scales.review or (pending and _is_held(pair, survey))):
        result.queue[pair] = survey.scales.match(replace(score, entity=pair[1]))
    elif pending:
        result.unqueue.append(pair)


def _unsettled(survey: Survey, busy: set[str]) -> set[str]:
    """The entities whose candidates or rivals are about to change."""
    if survey.pool.size <= SMALL_MEMORY:
        # Here any change shifts what counts as rare.
        return survey.views.keys() - busy
    again = {entity for entity, view in survey.views.items() if not busy.isdisjoint(view.candidates)}
    again.update(other for entity in busy for other in survey.views[entity].candidates)
    again.update(entity for pair in survey.pairs if not busy.isdisjoint(pair) for entity in pair)
    return again - busy
