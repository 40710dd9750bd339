"""Models that fastembed runs on ONNX Runtime."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from numpy.typing import ArrayLike
from platformdirs import user_cache_path

from neo4j_er.embedding.backends import DEFAULT_MODEL

# A batch this small stays in the processor's cache, which makes it half again as fast as one of 2,048.
_TOKENS_A_BATCH = 256
_TEXTS_A_TASK = 128
_MOST_THREADS = 8
# Less text is embedded before another thread would have started.
_CHARACTERS_A_THREAD = 200

# fastembed's own entry for this model is the float export, which is several times slower.
TextEmbedding.add_custom_model(
    model=DEFAULT_MODEL,
    sources=ModelSource(hf="Xenova/all-MiniLM-L6-v2"),
    model_file="onnx/model_quantized.onnx",
    pooling=PoolingType.MEAN,
    normalization=True,
    dim=384,
)


class Model:
    """Runs each batch on one thread, and batches side by side.

    ONNX Runtime's own threads spin while they wait, on cores that the database needs.
    """

    def __init__(self, name: str) -> None:
        cache = user_cache_path("neo4j-er", appauthor=False) / "models"
        self._model = TextEmbedding(name, cache_dir=str(cache), threads=1, max_batch_tokens=_TOKENS_A_BATCH)

    def embed(self, texts: Sequence[str]) -> ArrayLike:
        threads = min(os.cpu_count() or 1, _MOST_THREADS, sum(map(len, texts)) // _CHARACTERS_A_THREAD)
        if threads < 2 or len(texts) < 2:
            return self._run(texts)
        size = min(_TEXTS_A_TASK, -(-len(texts) // (2 * threads)))
        tasks = [texts[start : start + size] for start in range(0, len(texts), size)]
        with ThreadPoolExecutor(threads) as pool:
            return np.concatenate(list(pool.map(self._run, tasks)))

    def _run(self, texts: Sequence[str]) -> ArrayLike:
        return np.stack(list(self._model.embed(list(texts))))
