"""The pipeline in memory, for trying many small memories or many bands."""

from collections.abc import Iterable, Sequence

from neo4j_er.config import Config
from neo4j_er.documents import Document
from neo4j_er.embedding import Encoder
from neo4j_er.embedding.passage import passage
from neo4j_er.embedding.vectors import Vector
from neo4j_er.errors import ConfigError, quoted
from neo4j_er.operations.engine import Engine
from neo4j_er.reading import Reading


class Bench:
    """Each text is embedded once, however often it is resolved."""

    def __init__(self, engine: Engine) -> None:
        if engine.absent_embedder:
            raise ConfigError(
                f"This tenant's embedder is the object {quoted(engine.absent_embedder)}. "
                "Give it to the Resolver, or give a config to measure instead."
            )
        self.config = engine.config
        self.matcher = engine.matcher
        self.encoder = engine.encoder and Encoder(_Remembering(engine.encoder))
        self._cleaner = engine.cleaner

    def read(self, document: Document) -> list[Reading]:
        return self._cleaner.clean(document, 0).readings

    def embed_ahead(self, readings: Iterable[Reading]) -> None:
        """One large batch costs far less than many small ones."""
        if self.encoder:
            self.encoder.encode([passage(reading, self.config) for reading in readings])

    def with_bands(self, join: float, review: float) -> Config:
        overrides = self.config.overrides()
        return Config(
            **overrides | {"matching": overrides.get("matching", {}) | {"join": join, "review": review}}
        )


class _Remembering:
    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._vectors: dict[str, Vector] = {}

    def embed(self, texts: Sequence[str]) -> list[Vector]:
        new = [text for text in texts if text not in self._vectors]
        self._vectors.update(zip(new, self._encoder.encode(new), strict=True))
        return [self._vectors[text] for text in texts]
