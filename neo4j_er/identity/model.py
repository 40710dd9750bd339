"""The additive model: each piece of evidence has a piecewise-linear curve from its value to log-odds."""

import tomllib
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from functools import cache
from importlib.resources import files
from math import exp, log
from typing import Any

import numpy as np

from neo4j_er.errors import ConfigError, quoted

SORTS = ("person", "place", "address", "thing")
Curves = Mapping[str, Mapping[str, Sequence[float]]]


@cache
def data_file(name: str) -> dict[str, Any]:
    return tomllib.loads((files("neo4j_er") / "data" / "identity" / f"{name}.toml").read_text("utf-8"))


def probability(log_odds: float) -> float:
    return 1 / (1 + exp(-max(log_odds, -50)))


def log_odds_of(probability: float) -> float:
    probability = min(max(probability, 1e-9), 1 - 1e-9)
    return log(probability / (1 - probability))


class Weights(dict[tuple[str, float], float]):
    """The contribution of each name and value, for one sort of thing. Rounded values keep it small."""

    def __init__(self, curves: Mapping[str, Sequence[float]], factors: Mapping[str, float]) -> None:
        self._curves, self._factors = curves, factors

    def __missing__(self, feature: tuple[str, float]) -> float:
        name, value = feature
        term = data_file("evidence")["terms"].get(name)
        weight = np.interp(value, term.get("at", [1]), self._curves.get(name, term["prior"])) if term else 0
        self[feature] = float(weight) * self._factors.get(name, 1)
        return self[feature]


def load_model(factors: Mapping[str, float], curves: Curves | None = None) -> dict[str, Weights]:
    """The weights by sort. A term that was not fitted keeps its stated prior."""
    check_names(factors, data_file("evidence")["terms"])
    curves = data_file("weights") if curves is None else curves
    return {
        sort: Weights({name: by_sort[sort] for name, by_sort in curves.items()}, factors) for sort in SORTS
    }


def check_names(weights: Mapping[str, float], known: Mapping[str, object]) -> None:
    for name in weights.keys() - known.keys():
        hint = " or ".join(get_close_matches(name, known, 3, 0))
        raise ConfigError(f"matching.weights: this scorer has no weight {quoted(name)}. Did you mean {hint}?")
