"""neo4j-agent-memory at its default thresholds, through `add_message`: a message for each document.

In its favour: it embeds with the quantised model that we use, not its slower default; every field of a
mention reaches it as context; and the message that it must store is one word. Its default ontology
discards most relations, which spares it writes that we make.
"""

import asyncio
import os
import time
from collections.abc import Sequence
from typing import Any

import neo4j_agent_memory as memory
from fastembed import TextEmbedding
from fastembed.common.model_description import ModelSource, PoolingType
from neo4j_agent_memory.extraction import base

from benchmarks.contestants import WARM_UP, Assignments, Document, Result, compete

_TYPES = {
    **{own: own for own in ("PERSON", "ORGANIZATION", "LOCATION", "EVENT")},
    **dict.fromkeys(("COUNTRY", "STATE_OR_PROVINCE", "DISTRICT", "CITY"), "LOCATION"),
}


class QuantisedMiniLM:
    model = "quantised-minilm"
    dimensions = 384

    def __init__(self) -> None:
        source, file = ModelSource(hf="Xenova/all-MiniLM-L6-v2"), "onnx/model_quantized.onnx"
        TextEmbedding.add_custom_model(self.model, PoolingType.MEAN, True, source, self.dimensions, file)
        self._onnx = TextEmbedding(self.model)

    async def embed(self, texts: Sequence[str]) -> list[list[float]]:
        return [row.tolist() for row in self._onnx.embed(list(texts))]

    async def embed_one(self, text: str) -> list[float]:
        (vector,) = await self.embed([text])
        return vector


class Replay:
    """An extractor that finds in any text what the current document says."""

    document: Document

    async def extract(self, text: str, **options: object) -> Any:
        names = {mention["id"]: mention["name"] for mention in self.document["mentions"]}
        relations = [
            base.ExtractedRelation(
                relation_type=relation["predicate"],
                source=names[relation["subject"]],
                source_id=relation["subject"],
                target=names[relation["object"]],
                target_id=relation["object"],
            )
            for relation in self.document.get("relations", ())
        ]
        entities = [_entity(mention) for mention in self.document["mentions"]]
        return base.ExtractionResult(entities=entities, relations=relations)


def _entity(mention: dict[str, Any]) -> Any:
    said = [mention.get("description"), mention.get("context")]
    said += [value for field in ("properties", "keys") for value in mention.get(field, {}).values()]
    return base.ExtractedEntity(
        id=mention["id"],
        name=mention["name"],
        type=_TYPES.get(mention.get("type", "").upper(), "OBJECT"),
        context=" ".join(map(str, filter(None, said))) or None,
    )


def _settings() -> Any:
    uri, username, password = (os.environ[f"NEO4J_{name}"] for name in ("URI", "USERNAME", "PASSWORD"))
    return memory.MemorySettings(
        backend="bolt",
        neo4j=memory.Neo4jConfig(uri=uri, username=username, password=password),
        embedding=QuantisedMiniLM(),
        extraction=memory.ExtractionConfig(extractor_type=memory.ExtractorType.NONE),
        llm=None,
    )


async def _run(documents: list[Document]) -> Result:
    replay, calls = Replay(), []
    assignments: Assignments = {}
    async with memory.MemoryClient(_settings(), extractor=replay) as client:
        # No public call says which node a mention went to, so this listens to the private one that knows.
        store = client.short_term._persist_entities

        async def listening(*arguments: object, **options: object) -> Any:
            by_name, by_id, typed = await store(*arguments, **options)
            assignments.update(((replay.document["source"], id), node) for id, node in by_id.items())
            return by_name, by_id, typed

        client.short_term._persist_entities = listening
        for document in documents:
            replay.document, started = document, time.perf_counter()
            await client.short_term.add_message(document["source"], "user", "message")
            calls.append(time.perf_counter() - started)
    return calls[WARM_UP:], assignments


if __name__ == "__main__":
    compete(lambda _, documents: asyncio.run(_run(documents)))
