"""Labels and documents, from files or from Python values."""

import os
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import NamedTuple

from neo4j_er.documents import Document, parse_document
from neo4j_er.errors import InputError, quoted
from neo4j_er.formats.labels import LabelledPair, MentionKey, label_of, read_gold, read_pairs
from neo4j_er.formats.reader import read_documents
from neo4j_er.formats.text import FilePath

Gold = Mapping[MentionKey, Hashable]
Labels = FilePath | Iterable[Sequence[object]] | Gold
Documents = FilePath | Iterable[object]


class Corpus(NamedTuple):
    documents: list[Document]
    gold: Gold


def load_pairs(labels: Labels, encoding: str) -> list[LabelledPair]:
    if isinstance(labels, Mapping):
        raise InputError("gold labels need the documents that they describe")
    if isinstance(labels, str | os.PathLike):
        pairs = read_pairs(labels, encoding)
    else:
        pairs = [_pair(row) for row in labels]
    if not pairs:
        raise InputError("there are no labelled pairs")
    return pairs


def load_corpus(labels: Labels, documents: Documents, encoding: str) -> Corpus:
    """One bad document refuses all, since figures without it would be of another corpus."""
    if isinstance(documents, str | os.PathLike):
        documents = read_documents([documents], encoding)
    parsed: dict[str, Document] = {}
    for number, raw in enumerate(documents, 1):
        if isinstance(raw, InputError):
            raise raw
        document = raw if isinstance(raw, Document) else parse_document(raw, f"document {number}")
        if parsed.setdefault(document.source, document) != document:
            raise InputError(f"two documents have the source {quoted(document.source)}; give each its own")
    mentions = {(source, mention.id) for source, document in parsed.items() for mention in document.mentions}
    return Corpus(list(parsed.values()), _gold(labels, mentions, encoding))


def _gold(labels: Labels, mentions: set[MentionKey], encoding: str) -> Gold:
    if isinstance(labels, str | os.PathLike):
        labels = read_gold(labels, mentions, encoding)
    if not isinstance(labels, Mapping):
        raise InputError(
            "with documents, the labels are a gold file or a map from (source, mention) to entity"
        )
    gold = {key: entity for key, entity in labels.items() if entity is not None}
    if unknown := next((key for key in gold if key not in mentions), None):
        raise InputError(f"the documents have no mention {quoted(unknown)}")
    if not gold:
        raise InputError("the gold labels give no mention an entity")
    return gold


def _pair(row: Sequence[object]) -> LabelledPair:
    match row:
        case (str(left), str(right), label):
            return LabelledPair(left, right, label_of(label))
        case (str(left), str(right), label, str() | None as type):
            return LabelledPair(left, right, label_of(label), type, type)
    raise InputError(
        f"a labelled pair is (left, right, label) or (left, right, label, type), not {quoted(row)}"
    )
