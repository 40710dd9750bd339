"""Cleaning and embedding: all that a document needs before the tenant's lock is taken."""

import threading
import time
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from neo4j_er.cleaning import Cleaned
from neo4j_er.documents import Document, microseconds
from neo4j_er.embedding.passage import passage
from neo4j_er.embedding.vectors import Vector
from neo4j_er.errors import EmbedderError, quoted
from neo4j_er.operations.engine import Engine
from neo4j_er.reading import Reading
from neo4j_er.store.hosts import is_adopted
from neo4j_er.store.sources import StoredSource


@dataclass(slots=True)
class Item:
    """A document that is ready to be stored."""

    document: Document
    digest: str
    observed_at: int
    cleaned: Cleaned
    vectors: dict[str, Vector] = field(default_factory=dict)  # by mention id
    entity: str | None = None  # set if its mentions must join this entity
    appends: bool = False  # whether it adds to a stored source, which otherwise stays as it is

    @property
    def cast(self) -> tuple[str, ...]:
        return self.cleaned.readings[0].cast if self.cleaned.readings else ()


class _Clock:
    """Never gives a time twice, so that of two undated documents the later one is the latest."""

    def __init__(self) -> None:
        self._last, self._lock = 0, threading.Lock()

    def __call__(self) -> int:
        with self._lock:
            self._last = max(self._last + 1, time.time_ns() // 1000)
            return self._last


now = _Clock()


def read(engine: Engine, document: Document, digest: str) -> Item:
    at = microseconds(document.observed_at) if document.observed_at else now()
    return Item(document, digest, at, engine.cleaner.clean(document, at))


def reread(engine: Engine, stored: StoredSource, without: Collection[str] = ()) -> Item:
    """A stored document as this engine reads it, less the mentions with these ids."""
    mentions = [m for m in stored.document.mentions if m.id not in without]
    relations = [r for r in stored.document.relations if r.subject not in without and r.object not in without]
    document = stored.document.model_copy(update={"mentions": mentions, "relations": relations})
    before = {id: p.reading for id, p in stored.placed.items() if p.reading and id not in without}
    if corrections := [reading for reading in before.values() if reading.is_correction]:
        return Item(document, stored.digest, stored.observed_at, Cleaned(corrections, {}, {}))
    cleaned = engine.cleaner.clean(document, stored.observed_at)
    unsaid = {reading.name for id in without if (reading := stored.placed[id].reading)}
    for reading in cleaned.readings:
        if old := before.get(reading.mention):
            reading.observed_at, reading.canonical_name = old.observed_at, old.canonical_name
            reading.borderline = old.borderline
            if is_adopted(document.source):  # These came from the host's graph, not from the document.
                reading.links = tuple(link for link in old.links if link.mention not in without)
                reading.cast = tuple(name for name in old.cast if name not in unsaid)
                reading.properties = old.properties
    return Item(document, stored.digest, stored.observed_at, cleaned)


def embed_new(engine: Engine, items: Sequence[Item], names: set[str]) -> int:
    """Embeds the mentions that need it, given the keys of the `names` seen so far, which gains theirs."""
    needed = engine.matcher.needs_vector
    return embed(engine, [(item, r) for item in items for r in item.cleaned.readings if needed(r, names)])


def embed(engine: Engine, wanted: Sequence[tuple[Item, Reading]]) -> int:
    """Gives these readings their vectors, and tells their size, or 0 if there are none."""
    if engine.absent_embedder:
        raise EmbedderError(
            f"This tenant's embedder is the object {quoted(engine.absent_embedder)}. Pass it as `embedder=`, "
            "or run `rebuild` with a config to change to another."
        )
    if not (engine.encoder and wanted):
        return 0
    vectors = engine.encoder.encode([passage(reading, engine.config) for _, reading in wanted])
    for (item, reading), vector in zip(wanted, vectors, strict=True):
        item.vectors[reading.mention] = vector
    return int(vectors.shape[1])
