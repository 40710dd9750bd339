"""Models that sentence-transformers runs, by name or from a folder."""

import contextlib
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path

from numpy.typing import ArrayLike

from neo4j_er.errors import EmbedderError, missing_extra

try:
    from sentence_transformers import SentenceTransformer
    from transformers.utils import logging
except ImportError as error:
    raise EmbedderError(missing_extra("This embedder", "sentence-transformers")) from error


class Model:
    def __init__(self, name: str) -> None:
        self._model = _open(str(Path(name).expanduser()) if name.startswith("~") else name)
        # Every call reconfigures the model's tokenizer, so calls may not overlap.
        self._lock = threading.Lock()

    def embed(self, texts: Sequence[str]) -> ArrayLike:
        with self._lock:
            vectors: ArrayLike = self._model.encode(list(texts), show_progress_bar=False)
        return vectors


def _open(name: str) -> SentenceTransformer:
    """Left to itself, the library asks the hub for updates even when it has the model."""
    try:
        with _no_progress_bars():
            return SentenceTransformer(name, local_files_only=True)
    except OSError:
        return SentenceTransformer(name)


@contextlib.contextmanager
def _no_progress_bars() -> Iterator[None]:
    shown = logging.is_progress_bar_enabled()
    logging.disable_progress_bar()
    try:
        yield
    finally:
        if shown:
            logging.enable_progress_bar()
