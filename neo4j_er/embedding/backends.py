"""The embedders that a config can name."""

import functools
import importlib
import os
import threading
from collections.abc import Sequence

from numpy.typing import ArrayLike

from neo4j_er.embedding.encoder import Embedder
from neo4j_er.errors import EmbedderError, quoted

DEFAULT_MODEL = "all-MiniLM-L6-v2"

# Each module has a class Model. They are imported on first use, since that alone takes up to seconds.
_MODULES = {
    "fastembed": "neo4j_er.embedding.onnx_model",
    "sentence-transformers": "neo4j_er.embedding.torch_model",
}
# ONNX Runtime and the hub's client report usage, even for a cached model, unless these precede their import.
_NO_TELEMETRY = ("ORT_DISABLE_TELEMETRY", "HF_HUB_DISABLE_TELEMETRY")
_loading = threading.Lock()


def load_embedder(backend: str, model: str = DEFAULT_MODEL) -> Embedder:
    """An embedder named `backend:model`. Its model loads on first use, once in a process."""
    if backend not in _MODULES:
        raise EmbedderError(f"There is no embedder backend {quoted(backend)}. Use {' or '.join(_MODULES)}.")
    return _LazyEmbedder(backend, model)


class _LazyEmbedder:
    def __init__(self, backend: str, model: str) -> None:
        self.name = f"{backend}:{model}"
        self.thread_safe = backend == "fastembed"
        self._backend, self._model = backend, model

    def embed(self, texts: Sequence[str]) -> ArrayLike:
        with _loading:
            model = _load(self._backend, self._model)
        return model.embed(texts)


@functools.cache
def _load(backend: str, model: str) -> Embedder:
    for variable in _NO_TELEMETRY:
        os.environ.setdefault(variable, "1")
    try:
        loaded: Embedder = importlib.import_module(_MODULES[backend]).Model(model)
    except EmbedderError:
        raise
    except Exception as error:
        raise EmbedderError(
            f"{backend} could not load the model {quoted(model)}. Check `model` under [embedder] in the"
            f" config; a model's first use needs the network. {type(error).__name__}: {error}"
        ) from error
    return loaded
