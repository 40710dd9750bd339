"""From choices to curves: a convex fit of which candidate is right, if any, held near the stated priors."""

import random
from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse

from fitting.choices import Choice, Option
from neo4j_er.identity.model import SORTS, Curves, data_file

Array = NDArray[np.float64]

TERMS = data_file("evidence")["terms"]
_START = dict(
    zip(TERMS, np.cumsum([0] + [len(term["prior"]) for term in TERMS.values()]).tolist(), strict=False)
)
_WIDTH = sum(len(term["prior"]) for term in TERMS.values())
# Each corpus weighs as much as this many choices, whatever its size.
_CHOICES = 3000
_MOST_CHOICES = 12_000
_PULL_TO_PRIOR = 3.0
_PULL_TO_OTHER_SORTS = 5.0
# The weights must also serve those who have no embedder.
_SHARE_WITHOUT_VECTORS = 0.2


def fit(corpora: Sequence[Sequence[Choice]]) -> Curves:
    """A curve is its first value and its steps. Each sort has its own, pulled toward the sorts' mean."""
    matrix, choice_of, right, weights = _design(corpora)
    transposed = matrix.T.tocsr()
    prior = np.concatenate([np.diff(term["prior"], prepend=0) for term in TERMS.values()])
    # Steps are scaled by how often they are used, without which the search takes thousands of rounds.
    scale = (0.1 * (transposed.power(2) @ weights[choice_of]) + _PULL_TO_OTHER_SORTS) ** -0.5

    def objective(scaled: Array) -> tuple[float, Array]:
        steps = scaled * scale
        loss, slope = _loss(matrix @ steps, choice_of, right, weights)
        by_sort = steps.reshape(len(SORTS), -1)
        base = (_PULL_TO_OTHER_SORTS * by_sort.sum(0) + _PULL_TO_PRIOR * prior) / (
            _PULL_TO_OTHER_SORTS * len(SORTS) + _PULL_TO_PRIOR
        )
        spread = (by_sort - base).ravel()
        penalty = _PULL_TO_OTHER_SORTS * spread @ spread + _PULL_TO_PRIOR * ((base - prior) ** 2).sum()
        return loss + penalty / 2, (transposed @ slope + _PULL_TO_OTHER_SORTS * spread) * scale

    start, bounds = np.tile(prior, len(SORTS)) / scale, list(_bounds()) * len(SORTS)
    found = optimize.minimize(
        objective, start, jac=True, bounds=bounds, method="L-BFGS-B", options={"maxiter": 300}
    )
    return _curves(
        (found.x * scale).reshape(len(SORTS), -1), np.diff(transposed.indptr).reshape(len(SORTS), -1)
    )


def as_toml(curves: Curves, corpora: Sequence[str]) -> str:
    lines = [
        f"# Written by scripts/fit.py from the corpora {', '.join(corpora)}.",
        "# Log-odds for each sort of name, at the values that evidence.toml gives under `at`.",
    ]
    for name, by_sort in curves.items():
        lines += ["", f"[{name}]", *(f"{sort} = {list(curve)}" for sort, curve in by_sort.items())]
    return "\n".join(lines) + "\n"


def _loss(
    scores: Array, choice_of: NDArray[np.intp], right: NDArray[np.bool_], weights: Array
) -> tuple[float, Array]:
    """Each right option competes with the wrong ones and with "none", but not with other right ones."""
    odds = np.exp(np.minimum(scores, 50))
    wrong = 1 + np.bincount(choice_of, odds * ~right)
    rights = np.bincount(choice_of, right)
    share = right * (weights / np.maximum(rights, 1))[choice_of]
    total = odds + wrong[choice_of]
    unmatched = weights * (rights == 0)
    loss = share @ (np.log(total) - scores) + unmatched @ np.log(wrong)
    pressure = np.bincount(choice_of, share / total) + unmatched / wrong
    return float(loss), np.where(right, share * (odds / total - 1), odds * pressure[choice_of])


def _design(
    corpora: Sequence[Sequence[Choice]],
) -> tuple[sparse.csr_array, NDArray[np.intp], NDArray[np.bool_], Array]:
    chance = random.Random(0)
    options: list[Option] = []
    sizes, weights = [], []
    for choices in corpora:
        sample = chance.sample(choices, min(len(choices), _MOST_CHOICES))
        for choice, _ in sample:
            options += _without_vectors(choice) if chance.random() < _SHARE_WITHOUT_VECTORS else choice
            sizes.append(len(choice))
            weights.append(_CHOICES / max(len(sample), _CHOICES / 3))
    return (
        _matrix(options),
        np.repeat(np.arange(len(sizes)), sizes),
        np.array([x.right for x in options]),
        np.array(weights),
    )


def _matrix(options: list[Option]) -> sparse.csr_array:
    """Options by distinct features, times distinct features by steps."""
    distinct: dict[tuple[str, str, float], int] = {}
    columns = [
        distinct.setdefault((x.sort, *feature), len(distinct)) for x in options for feature in x.features
    ]
    ends = np.cumsum([0] + [len(option.features) for option in options])
    steps = np.zeros((len(distinct), len(SORTS) * _WIDTH))
    for row, (sort, name, value) in enumerate(distinct):
        if name in TERMS:
            start, ramps = SORTS.index(sort) * _WIDTH + _START[name], _ramps(name, value)
            steps[row, start : start + len(ramps)] = ramps
    return sparse.csr_array((np.ones(len(columns)), columns, ends)) @ sparse.csr_array(steps)


@cache
def _ramps(name: str, value: float) -> Array:
    knots = np.array(TERMS[name].get("at", [1]))
    return np.concatenate([[1], np.clip((value - knots[:-1]) / np.diff(knots), 0, 1)])


def _without_vectors(choice: list[Option]) -> list[Option]:
    return [x._replace(features=[f for f in x.features if not f[0].endswith("cosine")]) for x in choice]


def _bounds() -> Iterator[tuple[float | None, float | None]]:
    """A curve keeps its prior's direction, and starts on the side of zero that its prior does."""
    for term in TERMS.values():
        first, last = term["prior"][0], term["prior"][-1]
        yield (None, None) if term.get("free") else (0 if first >= 0 else None, 0 if first <= 0 else None)
        yield from [(0, None) if last > first else (None, 0)] * (len(term["prior"]) - 1)


def _curves(steps: Array, uses: NDArray[np.intp]) -> Curves:
    return {
        name: {
            sort: (row[start : start + len(TERMS[name]["prior"])].cumsum().round(2) + 0.0).tolist()
            for sort, row in zip(SORTS, steps, strict=True)
        }
        for name, start in _START.items()
        if uses[:, start].any()
    }
