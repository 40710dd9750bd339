"""From counts to an Evaluation."""

from collections.abc import Hashable, Mapping, Sequence
from itertools import groupby, islice

from neo4j_er.evaluation.metrics import Key, b_cubed, pairwise
from neo4j_er.evaluation.reports import Evaluation, Measure, Mistake

_WORST_OF_A_KIND = 25
_KINDS = ("wrong merge", "missed", "needless review")


def share(flags: Sequence[bool]) -> float | None:
    return sum(flags) / len(flags) if flags else None


def evaluation(
    measure: Measure,
    labels: int,
    gold: Mapping[Key, Hashable],
    found: Mapping[Key, Hashable],
    *,
    blocking_recall: float | None,
    queue: int,
    queue_true: float | None,
    mistakes: Sequence[Mistake],
) -> Evaluation:
    pairs, mentions = pairwise(gold, found), b_cubed(gold, found)
    headline = pairs if measure == "pair" else mentions
    return Evaluation(
        measure=measure,
        labels=labels,
        precision=headline.precision,
        recall=headline.recall,
        pair_precision=pairs.precision,
        pair_recall=pairs.recall,
        b_cubed_precision=mentions.precision,
        b_cubed_recall=mentions.recall,
        blocking_recall=1.0 if blocking_recall is None else blocking_recall,
        queue=queue,
        queue_true=queue_true,
        mistakes=len(mistakes),
        worst=_worst(mistakes),
    )


def _worst(mistakes: Sequence[Mistake]) -> list[Mistake]:
    """Wrong merges come first, and a miss that a reviewer will see comes after one that nobody will."""
    ranked = sorted(mistakes, key=lambda m: (_KINDS.index(m.kind), -m.pairs, m.cause.startswith("queued")))
    return [m for _, kind in groupby(ranked, lambda m: m.kind) for m in islice(kind, _WORST_OF_A_KIND)]
