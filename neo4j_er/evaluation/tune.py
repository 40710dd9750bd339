"""`tune`."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from neo4j_er.errors import InputError, quoted
from neo4j_er.evaluation import bands
from neo4j_er.evaluation.bench import Bench
from neo4j_er.evaluation.gold import labelled_queue
from neo4j_er.evaluation.inputs import Corpus, Documents, Labels, load_corpus, load_pairs
from neo4j_er.evaluation.metrics import b_cubed
from neo4j_er.evaluation.outcome import Outcome
from neo4j_er.evaluation.pairs import score_pairs
from neo4j_er.evaluation.reports import Measure, Point, Tuning
from neo4j_er.formats.labels import LabelledPair
from neo4j_er.identity.clustering import cluster
from neo4j_er.identity.matcher import Matcher
from neo4j_er.results import Event

if TYPE_CHECKING:
    from neo4j_er.resolver import Resolver

_TRIED_BANDS = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.85, 0.9, 0.95, 0.98, 0.995)


class _Survey(NamedTuple):
    measure: Measure
    labels: int
    curve: list[Point]
    # The pairs that could be queued under a given join band.
    doubts: Callable[[float], bands.Scored]


def tune(
    er: "Resolver",
    bench: Bench,
    labels: Labels | None,
    documents: Documents | None,
    precision: float,
    encoding: str,
) -> Tuning:
    if not (isinstance(precision, int | float) and 0 < precision <= 1):
        raise InputError(f"precision must be above 0 and at most 1, such as 0.98, not {quoted(precision)}")
    if labels is None and documents is not None:
        raise InputError("documents need gold labels to tune on")
    if labels is None:
        survey = _of_verdicts(er.history())
    elif documents is None:
        survey = _of_pairs(load_pairs(labels, encoding), bench)
    else:
        survey = _of_corpus(load_corpus(labels, documents, encoding), bench)
    tuning = Tuning(measure=survey.measure, labels=survey.labels, wanted=precision, curve=survey.curve)
    if point := bands.best_point(survey.curve, precision):
        tuning.chosen, tuning.least_precision = point, bands.least_precision(point)
        tuning.join = point.threshold
        tuning.review = bands.review_band(
            survey.doubts(tuning.join), tuning.join, bench.config.matching.review
        )
        tuning.overrides = bench.with_bands(tuning.join, tuning.review).overrides()
    return tuning


def _of_verdicts(events: Sequence[Event]) -> _Survey:
    standing = [event for event in events if event.kind in ("same", "different") and not event.undone]
    scored = [(event.score, event.kind == "same") for event in standing if event.score is not None]
    return _of_scored(scored, "the verdicts so far")


def _of_pairs(pairs: Sequence[LabelledPair], bench: Bench) -> _Survey:
    return _of_scored(
        list(zip(score_pairs(pairs, bench), (pair.same for pair in pairs), strict=True)), "the pairs"
    )


def _of_scored(scored: bands.Scored, counted: str) -> _Survey:
    same = sum(same for _, same in scored)
    bands.require_enough(same, len(scored) - same, counted)
    return _Survey("pair", len(scored), bands.curve_of(scored), lambda _: scored)


def _of_corpus(corpus: Corpus, bench: Bench) -> _Survey:
    """Each join changes the evidence for the next, so every band gets a run of its own."""
    gold = corpus.gold
    entities = len(set(gold.values()))
    bands.require_enough(len(gold) - entities, entities, "the gold mentions")

    def resolve(join: float, review: float) -> Outcome:
        matcher = Matcher(bench.with_bands(join, min(join, review)))
        return Outcome.of(cluster(map(bench.read, corpus.documents), matcher, bench.encoder), matcher)

    def point(join: float) -> Point:
        entity_of = resolve(join, bench.config.matching.review).entity_of
        placed = [entity_of[key] for key in gold if key in entity_of]
        precision, recall = b_cubed(gold, entity_of)
        return Point(
            threshold=join, precision=precision, recall=recall, joined=len(placed) - len(set(placed))
        )

    curve = [point(join) for join in sorted({*_TRIED_BANDS, bench.config.matching.join})]
    return _Survey(
        "b_cubed", len(gold), curve, lambda join: labelled_queue(gold, resolve(join, bands.LOWEST_BAND))
    )
