"""Components for neo4j-graphrag's pipelines."""

import asyncio
import logging
from collections.abc import Mapping
from typing import Any, Literal

from neo4j_graphrag.components.kg_writer import KGWriter, KGWriterModel
from neo4j_graphrag.components.resolver import EntityResolver
from neo4j_graphrag.components.types import LexicalGraphConfig, Neo4jGraph, ResolutionStats

from neo4j_er.asynchronous import AsyncResolver
from neo4j_er.errors import InputError, quoted
from neo4j_er.integrations.chunks import documents
from neo4j_er.integrations.graphrag_chunks import Chunks
from neo4j_er.resolver import Resolver
from neo4j_er.results import Run

_log = logging.getLogger(__name__)
_USUAL_LABELS = LexicalGraphConfig()
_COUNTS = ("documents", "unchanged", "mentions", "created", "joined", "queued", "set_aside")


class ResolvingWriter(KGWriter):
    """Stores each chunk's entities and relations through a resolver.

    Documents, chunks and their embeddings go to `lexical_writer`, if there is one, each chunk with its source
    as `er_source`. `replace` lets a chunk's new extraction replace its old.
    """

    def __init__(
        self,
        er: Resolver,
        *,
        lexical_writer: KGWriter | None = None,
        name_property: str = "name",
        replace: bool = False,
    ) -> None:
        self._er = AsyncResolver.of(er)
        self._lexical_writer, self._name_property, self._replace = lexical_writer, name_property, replace

    async def run(
        self, graph: Neo4jGraph, lexical_graph_config: LexicalGraphConfig = _USUAL_LABELS
    ) -> KGWriterModel:
        """Raises IngestError if a chunk is refused, since a pipeline goes on after a status of FAILURE."""
        chunks = await asyncio.to_thread(Chunks, graph, lexical_graph_config, self._name_property)
        if chunks.skipped:
            _log.warning(
                "Skipped for lack of a %r or of an end: %s", self._name_property, dict(chunks.skipped)
            )
        report = await self._er.ingest(
            documents(chunks.graphs.values()), replace=self._replace, assignments=False
        )
        if self._lexical_writer:
            written = await self._lexical_writer.run(chunks.lexical_graph(), chunks.labels)
            if written.status != "SUCCESS":
                return written
        counts = {count: getattr(report, count) for count in _COUNTS}
        return KGWriterModel(status="SUCCESS", metadata=counts | {"skipped": dict(chunks.skipped)})


class ReversibleResolver(EntityResolver):
    """Goes after the writer: `adopt` after the library's own Neo4jWriter, `dream` after a ResolvingWriter.

    `profile` is that of `adopt`. `last_run` is the latest result, whose id `undo` takes.
    """

    def __init__(
        self,
        er: Resolver,
        verb: Literal["adopt", "dream"] = "adopt",
        profile: str | Mapping[str, Any] = "graphrag",
    ) -> None:
        if verb not in ("adopt", "dream"):
            raise InputError(f"verb is 'adopt' or 'dream', not {quoted(verb)}")
        super().__init__(er.driver)
        self._er, self._verb, self._profile = AsyncResolver.of(er), verb, profile
        self.last_run: Run | None = None

    async def run(self) -> ResolutionStats:
        """Counts the nodes that it looked at, and those of them that are left."""
        run = await (self._er.adopt(self._profile) if self._verb == "adopt" else self._er.dream())
        self.last_run = run
        left = max(0, run.visited - len(run.merged))
        return ResolutionStats(number_of_nodes_to_resolve=run.visited, number_of_created_nodes=left)
