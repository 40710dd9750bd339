"""Exact nearest neighbours among the vectors that are in memory."""

import threading
from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import ThreadpoolController

from neo4j_er.identity.profile import Profile

Matrix = NDArray[np.float32]
_QUERIES_AT_ONCE = 256
_libraries = cache(ThreadpoolController)
_multiplying = threading.Lock()


def top(queries: Matrix, rows: Matrix, count: int, least: float) -> list[list[int]]:
    """For each query, the `count` nearest rows whose cosine is at least `least`, nearest first."""
    found: list[list[int]] = []
    for start in range(0, len(queries), _QUERIES_AT_ONCE):
        for cosines in _cosines(queries[start : start + _QUERIES_AT_ONCE], rows):
            near = np.flatnonzero(cosines >= least)
            found.append(near[np.argsort(-cosines[near], kind="stable")[:count]].tolist())
    return found


def _cosines(queries: Matrix, rows: Matrix) -> Matrix:
    """On one thread: those of BLAS spin for long after their work, on cores that the database needs."""
    with _multiplying, _libraries().limit(limits=1, user_api="blas"):
        return queries @ rows.T


class Nearest:
    """The vectors of the profiles that a pool made or changed, as a matrix that is updated on demand."""

    def __init__(self) -> None:
        self._matrix: Matrix = np.zeros((0, 0), np.float32)
        self._entities: list[str] = []
        self._row_of: dict[str, int] = {}
        self._moved: set[str] = set()

    def moved(self, entity: str) -> None:
        self._moved.add(entity)

    def find(
        self, profiles: Mapping[str, Profile], queries: Matrix, count: int, least: float
    ) -> list[list[str]]:
        self._update(profiles)
        if not self._entities:
            return [[] for _ in queries]
        rows = top(queries, self._matrix[: len(self._entities)], count, least)
        return [[self._entities[row] for row in near] for near in rows]

    def _update(self, profiles: Mapping[str, Profile]) -> None:
        moved, self._moved = self._moved, set()
        for entity in sorted(moved):
            if entity in profiles and (vector := profiles[entity].vector) is not None:
                row = self._row(entity, len(vector))
                self._matrix[row] = vector
            elif entity in self._row_of:
                self._drop(entity)

    def _row(self, entity: str, size: int) -> int:
        if entity not in self._row_of:
            if len(self._entities) == len(self._matrix):
                self._matrix = np.resize(self._matrix, (2 * len(self._matrix) + 64, size))
            self._row_of[entity] = len(self._entities)
            self._entities.append(entity)
        return self._row_of[entity]

    def _drop(self, entity: str) -> None:
        row, last = self._row_of.pop(entity), self._entities.pop()
        if last != entity:
            self._matrix[row] = self._matrix[len(self._entities)]
            self._entities[row], self._row_of[last] = last, row
