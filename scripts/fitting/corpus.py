"""A labelled corpus: a folder with documents.jsonl and gold.csv (source, mention, entity)."""

import csv
import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from zlib import crc32

import msgspec
import numpy as np
from numpy.typing import ArrayLike

from neo4j_er.cleaning import Cleaner
from neo4j_er.config import Config
from neo4j_er.documents import parse_document
from neo4j_er.embedding import load_embedder
from neo4j_er.embedding.vectors import pack, unpack
from neo4j_er.reading import Reading


@dataclass(frozen=True)
class Corpus:
    name: str
    documents: list[list[Reading]]
    gold: dict[tuple[str, str], str]

    def half(self, number: int) -> "Corpus":
        """Every document, with the labels of one half of the gold entities. The others are blank."""
        gold = {m: x if half_of(x) == number else "" for m, x in self.gold.items()}
        return replace(self, gold=gold)

    def has_context(self) -> bool:
        return any(reading.context or reading.description for x in self.documents for reading in x)

    def teaches_types(self) -> bool:
        """Whether a copy without types is worth resolving: it has several, and nothing to embed again."""
        return len({reading.type for x in self.documents for reading in x}) > 2 and not self.has_context()

    def reversed(self) -> "Corpus":
        return replace(self, documents=self.documents[::-1])


def half_of(label: str) -> int:
    return crc32(label.encode()) >> 7 & 1


def load_corpus(folder: Path, untyped: float = 0) -> Corpus:
    """`untyped` is the share of documents whose mentions lose their types."""
    cleaner, documents = Cleaner(Config()), []
    with (folder / "documents.jsonl").open(encoding="utf-8") as lines:
        for raw in map(json.loads, lines):
            for mention in raw["mentions"] if crc32(raw["source"].encode()) < untyped * 2**32 else ():
                mention.pop("type", None)
            documents.append(cleaner.clean(parse_document(raw, str(folder)), 0).readings)
    with (folder / "gold.csv").open(encoding="utf-8-sig", newline="") as rows:
        gold = {(row["source"], row["mention"]): row["entity"] for row in csv.DictReader(rows)}
    return Corpus(folder.name, documents, gold)


class CachedEmbedder:
    """The default embedder, with its vectors kept in a file as they would be in the database."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._vectors: dict[str, bytes] = msgspec.msgpack.decode(path.read_bytes()) if path.exists() else {}
        self._saved = len(self._vectors)
        self._embedder = load_embedder("fastembed")

    def embed(self, texts: Sequence[str]) -> ArrayLike:
        if new := [text for text in texts if text not in self._vectors]:
            self._vectors.update(zip(new, map(pack, np.asarray(self._embedder.embed(new))), strict=True))
        return np.stack([unpack(self._vectors[text]) for text in texts])

    def save(self) -> None:
        if len(self._vectors) > self._saved:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._path.write_bytes(msgspec.msgpack.encode(self._vectors))
            self._saved = len(self._vectors)
