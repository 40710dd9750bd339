"""Choosing bands from scored labels."""

from collections.abc import Sequence
from itertools import groupby
from math import floor, sqrt

from neo4j_er.errors import InputError
from neo4j_er.evaluation.reports import Point

LOWEST_BAND = 0.05
LEAST_OF_A_KIND = 10
_WORTH_REVIEWING = 0.3
_Z = 1.645  # one-sided, 95%

Scored = Sequence[tuple[float, bool]]  # each pair's score, and whether it is one thing


def require_enough(same: int, different: int, counted: str) -> None:
    if min(same, different) < LEAST_OF_A_KIND:
        raise InputError(
            f"too few labels to tune on: {counted} give {same:,} that are the same and "
            f"{different:,} that differ, and at least {LEAST_OF_A_KIND} of each are needed"
        )


def curve_of(scored: Scored) -> list[Point]:
    """A point at each score, by rising threshold."""
    true = sum(same for _, same in scored)
    points, joined, right = [], 0, 0
    for threshold, pairs in groupby(sorted(scored, reverse=True), lambda pair: _band(pair[0])):
        if threshold >= LOWEST_BAND:
            labels = [same for _, same in pairs]
            joined, right = joined + len(labels), right + sum(labels)
            points.append(
                Point(threshold=threshold, precision=right / joined, recall=right / true, joined=joined)
            )
    return points[::-1]


def supported(curve: Sequence[Point]) -> list[Point]:
    """A threshold that only a handful of labels pass is precise by luck."""
    return [point for point in curve if point.joined >= LEAST_OF_A_KIND]


def best_point(curve: Sequence[Point], precision: float) -> Point | None:
    """The most recall at the wanted precision, and among equals the most cautious."""
    reaching = [point for point in supported(curve) if point.precision >= precision]
    return max(reaching, key=lambda point: (point.recall, point.threshold), default=None)


def review_band(scored: Scored, join: float, current: float) -> float:
    """As low as true pairs go while the queue stays worth a reviewer's time, and never above `current`."""
    below = [(score, same) for score, same in scored if score < join]
    curve = curve_of(below) if any(same for _, same in below) else []
    worthwhile = [point for point in curve if point.precision >= _WORTH_REVIEWING]
    lowest = max(worthwhile, key=lambda point: (point.recall, point.threshold), default=None)
    return min(join, current, lowest.threshold if lowest else 1)


def least_precision(point: Point) -> float:
    """The lower end of Wilson's interval."""
    p, n = point.precision, point.joined
    return (p + _Z**2 / (2 * n) - _Z * sqrt(p * (1 - p) / n + _Z**2 / (4 * n**2))) / (1 + _Z**2 / n)


def _band(score: float) -> float:
    """Rounded down, so that the pair with this score is within the band."""
    return floor(score * 1000) / 1000
