"""Labelled pairs. Each is resolved in a memory of its own, so that none disturbs another."""

from collections.abc import Sequence
from typing import NamedTuple

from neo4j_er.documents import parse_document
from neo4j_er.evaluation.bench import Bench
from neo4j_er.evaluation.figures import evaluation, share
from neo4j_er.evaluation.outcome import Outcome
from neo4j_er.evaluation.reports import Evaluation, Mistake
from neo4j_er.formats.labels import ALLOWED, LabelledPair
from neo4j_er.identity.clustering import Memory, cluster
from neo4j_er.identity.matcher import Matcher
from neo4j_er.reading import Reading

_SIDES = ("left", "right")
_LEAST_SCORE = 0.001

# The readings of a pair's two documents. A name that cleaning sets aside has none.
Sides = list[list[Reading]]


class _Trial(NamedTuple):
    pair: LabelledPair
    result: str  # as in ALLOWED
    weighed: bool
    mistake: Mistake | None


def evaluate_pairs(pairs: Sequence[LabelledPair], bench: Bench) -> Evaluation:
    trials = [_try(pair, sides, bench) for pair, sides in zip(pairs, _read(pairs, bench), strict=True)]
    gold, found = {}, {}
    for index, trial in enumerate(trials):
        for side in _SIDES:
            gold[index, side] = index if trial.pair.same else (index, side)
            found[index, side] = index if trial.result == "joined" else (index, side)
    queued = [trial.pair for trial in trials if trial.result == "queued"]
    return evaluation(
        "pair",
        len(pairs),
        gold,
        found,
        blocking_recall=share([trial.weighed for trial in trials if trial.pair.same]),
        queue=len(queued),
        # A pair that is labelled only as one to review may be either.
        queue_true=share([pair.same for pair in queued if pair.label != "review"]),
        mistakes=[trial.mistake for trial in trials if trial.mistake],
    )


def score_pairs(pairs: Sequence[LabelledPair], bench: Bench) -> list[float]:
    """For each pair, the highest band from which it joins: 0 if it is vetoed or never a candidate."""
    probe = Matcher(bench.with_bands(1, _LEAST_SCORE))
    return [_score(sides, probe, bench) for sides in _read(pairs, bench)]


def _read(pairs: Sequence[LabelledPair], bench: Bench) -> list[Sides]:
    def read(side: str, name: str, type: str | None) -> list[Reading]:
        mention = {"id": side, "name": name, "type": type}
        return bench.read(parse_document({"source": side, "mentions": [mention]}, "a labelled pair"))

    read_pairs = [[read("left", p.left, p.left_type), read("right", p.right, p.right_type)] for p in pairs]
    bench.embed_ahead(reading for sides in read_pairs for side in sides for reading in side)
    return read_pairs


def _try(pair: LabelledPair, sides: Sides, bench: Bench) -> _Trial:
    outcome = Outcome.of(cluster(sides, bench.matcher, bench.encoder, batch=1), bench.matcher)
    a, b = (outcome.entity_of.get((side, side)) for side in _SIDES)
    result = "joined" if a and a == b else "queued" if outcome.pending else "apart"
    mistake = None
    if result == "joined" and not pair.same:
        mistake = Mistake(
            kind="wrong merge", left=pair.left, right=pair.right, cause=f"labelled {pair.label}"
        )
    elif result not in ALLOWED[pair.label]:
        cause = outcome.why_apart(a, b)
        needless = pair.label == "distinct"
        mistake = Mistake(
            kind="needless review" if needless else "missed", left=pair.left, right=pair.right, cause=cause
        )
    return _Trial(pair, result, pair.same and outcome.were_weighed(a, b), mistake)


def _score(sides: Sides, probe: Matcher, bench: Bench) -> float:
    """Ingest and dream score a pair from different ends, and either may join it."""
    memory = Memory(probe, bench.encoder)
    for side in sides:
        memory.ingest([side])
    at_ingest = memory.clusters()
    memory.dream()
    at_last = memory.clusters()
    if all(sides) and len(at_last.members) == 1:
        return 1.0
    return max(
        (m.confidence for clusters in (at_ingest, at_last) for m in clusters.pending.values()), default=0.0
    )
