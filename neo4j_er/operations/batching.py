"""Cuts a stream of input into batches of valid documents."""

import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from pydantic import BaseModel

from neo4j_er.documents import Document, parse_document
from neo4j_er.errors import InputError, quoted

# A batch holds the tenant's lock, so this bounds how long a bulk job makes other writers wait.
BATCH_SIZE = 1_500
_BATCH_TEXT = 8 * 2**20
# A slow stream is stored as it comes.
_GATHERING_SECONDS = 1.0


@dataclass(slots=True)
class Batch:
    documents: dict[str, tuple[Document, str]] = field(default_factory=dict)  # by source, with digests
    problems: list[str] = field(default_factory=list)
    repeats: int = 0
    size: int = 0
    is_last: bool = False
    started: float = field(default_factory=time.monotonic)

    def add(self, document: Document, digest: str) -> None:
        self.documents[document.source] = document, digest
        text = sum(len(m.context or "") + len(m.description or "") for m in document.mentions)
        self.size += max(
            1, len(document.mentions), len(document.relations) // 2, text * BATCH_SIZE // _BATCH_TEXT
        )

    @property
    def is_full(self) -> bool:
        return self.size >= BATCH_SIZE or time.monotonic() - self.started > _GATHERING_SECONDS


def batches(documents: Iterable[object]) -> Iterator[Batch]:
    """No batch holds a source twice. If the iterable fails, what it gave before is still yielded."""
    if isinstance(documents, Mapping | BaseModel):
        documents = [documents]
    if isinstance(documents, str | bytes) or not isinstance(documents, Iterable):
        raise InputError(f"Documents come as an iterable of dicts or models, not {quoted(documents)}")
    batch = Batch()
    try:
        for number, raw in enumerate(documents, 1):
            try:
                document, digest = _parsed(raw, number)
            except InputError as error:
                batch.problems.append(str(error))
                continue
            earlier = batch.documents.get(document.source)
            if earlier and earlier[1] == digest:
                batch.repeats += 1
                continue
            if earlier:
                yield batch
                batch = Batch()
            batch.add(document, digest)
            if batch.is_full:
                yield batch
                batch = Batch()
    except Exception:
        batch.is_last = True
        yield batch
        raise
    batch.is_last = True
    yield batch


def _parsed(raw: object, number: int) -> tuple[Document, str]:
    if isinstance(raw, InputError):
        raise raw
    document = parse_document(raw, f"document {number}")
    return document, document.digest()
