import pytest

from neo4j_er.evaluation.metrics import b_cubed, pairwise

GOLD = dict(zip("abcde", "xxxyy", strict=True))
FOUND = {"a": 1, "b": 1, "c": 2, "d": 2, "unlabelled": 1}


def test_b_cubed():
    assert b_cubed(GOLD, FOUND) == pytest.approx((4 / 5, (2 / 3 + 2 / 3 + 1 / 3 + 1 / 2 + 1 / 2) / 5))
    assert b_cubed(GOLD, GOLD).f1 == 1


def test_an_unscored_mention_still_makes_an_entity_impure():
    assert b_cubed(GOLD, FOUND, unscored=["y"]) == pytest.approx((2.5 / 3, 5 / 9))


def test_pairwise():
    assert pairwise(GOLD, FOUND) == (1 / 2, 1 / 4)
    assert pairwise(GOLD, {}) == (1, 0)
