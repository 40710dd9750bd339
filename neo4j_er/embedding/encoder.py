"""What an embedder must offer, and the checks that stand between it and the database."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from neo4j_er.errors import EmbedderError, quoted


class Embedder(Protocol):
    """Anything that turns texts into vectors of one size.

    Its vectors are filed under its `name` attribute, else its `model` attribute, else its class's name.
    If it has a `dimensions` attribute, its output is held to that size. It gets one call at a time, unless it
    has a true `thread_safe` attribute.
    """

    def embed(self, texts: Sequence[str], /) -> ArrayLike:
        """One vector for each text, in order."""
        ...


class Encoder:
    """An embedder whose answers are checked. Threads may share one."""

    def __init__(self, embedder: Embedder) -> None:
        if not callable(getattr(embedder, "embed", None)):
            raise EmbedderError(f"An embedder needs a method embed(texts), and {quoted(embedder)} has none.")
        self.name = _name_of(embedder)
        self._embedder = embedder
        declared = getattr(embedder, "dimensions", None)
        self._dimensions = declared if isinstance(declared, int) else None
        is_thread_safe = getattr(embedder, "thread_safe", False) is True
        self._lock = nullcontext() if is_thread_safe else threading.Lock()

    def encode(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """One unit row for each text, or an EmbedderError."""
        # Texts of a like length waste the least padding when they share a batch.
        distinct = sorted(dict.fromkeys(texts), key=len)
        if not distinct:
            return np.empty((0, self._dimensions or 0), dtype=np.float32)
        with self._lock:
            vectors = self._embed(distinct)
            self._check_shape(vectors, len(distinct))
        row_of = {text: row for row, text in enumerate(distinct)}
        return self._unit_rows(vectors, distinct)[[row_of[text] for text in texts]]

    def _embed(self, texts: list[str]) -> NDArray[np.float64]:
        try:
            # A copy, since the embedder may reorder or consume its argument.
            answer = self._embedder.embed(list(texts))
            return np.asarray(list(answer) if isinstance(answer, Iterator) else answer, dtype=np.float64)
        except EmbedderError:
            raise
        except Exception as error:
            raise self._error(f"failed: {type(error).__name__}: {error}") from error

    def _check_shape(self, vectors: NDArray[np.float64], count: int) -> None:
        if vectors.ndim != 2 or len(vectors) != count or not vectors.size:
            raise self._error(f"gave the shape {vectors.shape} for {count} texts; each needs one vector.")
        self._dimensions = self._dimensions or vectors.shape[1]
        if vectors.shape[1] != self._dimensions:
            raise self._error(f"gave vectors of size {vectors.shape[1]}, but its size is {self._dimensions}.")

    def _unit_rows(self, vectors: NDArray[np.float64], texts: list[str]) -> NDArray[np.float32]:
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
        # Neo4j leaves such a vector out of its index without a word.
        unusable = np.flatnonzero(~np.isfinite(lengths) | (lengths == 0))
        if unusable.size:
            raise self._error(f"gave NaN, infinity or only zeros for {quoted(texts[unusable[0]])}.")
        unit: NDArray[np.float32] = (vectors / lengths).astype(np.float32)
        return unit

    def _error(self, problem: str) -> EmbedderError:
        return EmbedderError(f"The embedder {quoted(self.name)} {problem}")


def _name_of(embedder: Embedder) -> str:
    # `model` often holds the loaded model itself, whose repr is no stable name.
    for attribute in ("name", "model"):
        if isinstance(name := getattr(embedder, attribute, None), str) and name:
            return name
    return f"{type(embedder).__module__}.{type(embedder).__qualname__}"
