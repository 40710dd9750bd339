import pytest

from neo4j_er.evaluation.bands import best_point, curve_of, least_precision, review_band
from neo4j_er.evaluation.reports import Point

SCORED = [(0.9, True)] * 10 + [(0.7009, True)] * 9 + [(0.7001, False), (0.2, True), (0.2, False), (0.0, True)]
SCORED += [(0.1, False)] * 20


def test_the_curve_counts_the_pairs_from_each_threshold_up():
    assert [(p.threshold, p.joined, p.precision, p.recall) for p in curve_of(SCORED)] == [
        (0.1, 42, 20 / 42, 20 / 21),
        (0.2, 22, 20 / 22, 20 / 21),
        (0.7, 20, 19 / 20, 19 / 21),
        (0.9, 10, 1, 10 / 21),
    ]


@pytest.mark.parametrize(
    ("wanted", "threshold"), [(1, 0.9), (0.96, 0.9), (0.95, 0.7), (0.9, 0.2), (0.1, 0.2)]
)
def test_the_band_buys_recall_only_within_the_wanted_precision(wanted, threshold):
    assert best_point(curve_of(SCORED), wanted).threshold == threshold


def test_a_handful_of_top_scores_proves_no_precision():
    assert best_point(curve_of([(0.99, True)] * 3 + [(0.8, True), (0.8, False)] * 10), 0.9) is None


@pytest.mark.parametrize(("join", "current", "review"), [(0.7, 0.3, 0.2), (0.7, 0.1, 0.1), (0.15, 0.3, 0.15)])
def test_review_reaches_down_to_true_pairs_and_stays_under_join(join, current, review):
    assert review_band(SCORED, join, current) == review


def test_review_does_not_chase_one_true_pair_through_many_false_ones():
    assert review_band([(0.1, True)] + [(0.2, False)] * 9, 0.7, 0.3) == 0.3


@pytest.mark.parametrize(("joined", "least"), [(10, 0.787), (100, 0.974), (1000, 0.997)])
def test_more_labels_assure_more(joined, least):
    point = Point(threshold=0.5, precision=1, recall=1, joined=joined)
    assert least_precision(point) == pytest.approx(least, abs=0.001)
