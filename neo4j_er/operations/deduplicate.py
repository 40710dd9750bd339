"""Cleaning, matching and projection in memory, with no database."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from neo4j_er.config import Config
from neo4j_er.documents import Document, moment_of
from neo4j_er.embedding import Embedder, Encoder
from neo4j_er.errors import IngestError, InputError, quoted
from neo4j_er.identity.clustering import cluster
from neo4j_er.operations import preparing
from neo4j_er.operations.batching import batches
from neo4j_er.operations.collecting import rare_collections
from neo4j_er.operations.deriving import folded
from neo4j_er.operations.engine import Engine, engine_of, text_of
from neo4j_er.projection import EdgeSummary, Summary, public_fields
from neo4j_er.results import Entity, IngestReport
from neo4j_er.store.edges import Assertion


@dataclass(kw_only=True, slots=True)
class Edge:
    """Equal triples as one relation between two entities' ids."""

    subject: str
    predicate: str
    object: str
    support: int
    confidence: float
    first_seen: datetime
    last_seen: datetime
    properties: dict[str, Any]


@dataclass(slots=True)
class Doubt:
    """The ids of two entities that may be one."""

    left: str
    right: str
    confidence: float


@dataclass(kw_only=True, slots=True)
class Deduplicated:
    """Ids hold within this result only. Entities come in the order of their first mentions."""

    entities: list[Entity]
    relations: list[Edge]
    pending: list[Doubt]
    assignments: dict[tuple[str, str], str | None] = field(repr=False)
    """The entity of each (source, mention id); None if the mention was set aside."""
    set_aside: dict[tuple[str, str], str] = field(repr=False)
    """The reason, by (source, mention id)."""
    set_aside_relations: dict[tuple[str, int], str] = field(repr=False)
    """The reason, by (source, index among its relations)."""


class DocumentsRefused(InputError):
    """Some documents were bad. `result` is that of the others."""

    problems: list[str]
    result: Deduplicated


@rare_collections()
def deduplicate(
    documents: Iterable[object], config: Config | None = None, embedder: Embedder | None = None
) -> Deduplicated:
    """What `ingest` and then `dream` would make of the documents in an empty tenant."""
    engine = engine_of(text_of(config or Config()), None if embedder is None else Encoder(embedder))
    problems: list[str] = []
    result = _resolved(engine, [preparing.read(engine, *each) for each in _distinct(documents, problems)])
    if problems:
        error = DocumentsRefused(str(IngestError(problems, IngestReport())))
        error.problems, error.result = problems, result
        raise error
    return result


def _distinct(documents: Iterable[object], problems: list[str]) -> Iterator[tuple[Document, str]]:
    """Each source once, with its digest. What is wrong with the others is added to `problems`."""
    digests: dict[str, str] = {}
    for batch in batches(documents):
        problems += batch.problems
        for source, (document, digest) in batch.documents.items():
            if source not in digests:
                digests[source] = digest
                yield document, digest
            elif digests[source] != digest:
                problems.append(
                    f"source {quoted(source)}: comes again with other content; give it its own id"
                )


def _resolved(engine: Engine, reads: list[preparing.Item]) -> Deduplicated:
    clusters = cluster((read.cleaned.readings for read in reads), engine.matcher, engine.encoder)
    entity_of = {(r.source, r.mention): id for id, members in clusters.members.items() for r in members}
    keys = ((read.document.source, mention.id) for read in reads for mention in read.document.mentions)
    assignments = {key: entity_of.get(key) for key in keys}
    summaries = {id: Summary.of_all(clusters.members[id]) for id in dict.fromkeys(assignments.values()) if id}
    doubts = (Doubt(*pair, match.confidence) for pair, match in clusters.pending.items())
    cleaned = {read.document.source: read.cleaned for read in reads}.items()
    return Deduplicated(
        entities=[
            Entity(id=id, **public_fields(summary, engine.config)) for id, summary in summaries.items()
        ],
        relations=[
            _edge(*triple, said) for triple, said in folded(engine, _assertions(reads, entity_of)).items()
        ],
        pending=sorted(doubts, key=lambda doubt: (-doubt.confidence, doubt.left, doubt.right)),
        assignments=assignments,
        set_aside={(source, id): why for source, c in cleaned for id, why in c.set_aside.items()},
        set_aside_relations={
            (source, n): why for source, c in cleaned for n, why in c.set_aside_relations.items()
        },
    )


def _assertions(reads: list[preparing.Item], entity_of: dict[tuple[str, str], str]) -> Iterator[Assertion]:
    for read in reads:
        for index, r in enumerate(read.document.relations):
            if index not in read.cleaned.set_aside_relations:
                subject, object = (entity_of[read.document.source, id] for id in (r.subject, r.object))
                yield Assertion(subject, r.predicate, object, read.observed_at, r.confidence, r.properties)


def _edge(start: str, predicate: str, end: str, summary: EdgeSummary) -> Edge:
    return Edge(
        subject=start,
        predicate=predicate,
        object=end,
        support=summary.support,
        confidence=summary.confidence,
        first_seen=moment_of(summary.first_seen),
        last_seen=moment_of(summary.last_seen),
        properties=summary.properties(),
    )
