"""neo4j-graphrag at its default thresholds: one write of everything, then one `exact` or `fuzzy` pass.

It computes no vectors and stores only names. Its merges destroy nodes, so each mention has a Chunk, which
stands for our Mention and shows afterwards where it went.
"""

import asyncio
import os
import time
from typing import Any

from neo4j import Driver, GraphDatabase
from neo4j_graphrag.components import kg_writer, resolver, types

from benchmarks.contestants import WARM_UP, Document, Result, compete

_RESOLVERS = {"exact": resolver.SinglePropertyExactMatchResolver, "fuzzy": resolver.FuzzyMatchResolver}
_PLACES = """
MATCH (chunk:Chunk)<-[:FROM_CHUNK]-(entity:__Entity__)
RETURN chunk.source, chunk.mention, elementId(entity)
"""


def _graph(documents: list[Document]) -> Any:
    nodes, edges = [], []
    for number, document in enumerate(documents):
        for mention in document["mentions"]:
            id, place = f"{number}:{mention['id']}", {"source": document["source"], "mention": mention["id"]}
            label = f"Type{mention.get('type', '')}"
            nodes.append(types.Neo4jNode(id=id, label=label, properties={"name": mention["name"]}))
            nodes.append(types.Neo4jNode(id=f"chunk:{id}", label="Chunk", properties=place))
            edges.append((id, "FROM_CHUNK", f"chunk:{id}"))
        for said in document.get("relations", ()):
            edges.append((f"{number}:{said['subject']}", said["predicate"], f"{number}:{said['object']}"))
    relationships = [types.Neo4jRelationship(start_node_id=a, type=t, end_node_id=b) for a, t, b in edges]
    return types.Neo4jGraph(nodes=nodes, relationships=relationships)


async def _resolve(driver: Driver, mode: str, documents: list[Document]) -> float:
    started = time.perf_counter()
    outcome = await kg_writer.Neo4jWriter(driver).run(_graph(documents))
    if outcome.status != "SUCCESS":
        raise RuntimeError(f"neo4j-graphrag could not write: {outcome.metadata}")
    await _RESOLVERS[mode](driver).run()
    return time.perf_counter() - started


def run(mode: str, documents: list[Document]) -> Result:
    auth = os.environ["NEO4J_USERNAME"], os.environ["NEO4J_PASSWORD"]
    with GraphDatabase.driver(os.environ["NEO4J_URI"], auth=auth, notifications_min_severity="OFF") as driver:
        asyncio.run(_resolve(driver, mode, documents[:WARM_UP]))
        taken = asyncio.run(_resolve(driver, mode, documents[WARM_UP:]))
        return [taken], {(source, id): entity for source, id, entity in driver.execute_query(_PLACES).records}


if __name__ == "__main__":
    compete(run)
