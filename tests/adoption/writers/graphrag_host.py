"""Writes a story with neo4j-graphrag's writer, or reads with its retriever."""

import asyncio

import neo4j
from exchange import AUTH, URI, assert_only_the_hosts, serve, vector_of
from neo4j_graphrag.experimental.components.kg_writer import Neo4jWriter
from neo4j_graphrag.experimental.components.types import Neo4jGraph, Neo4jNode, Neo4jRelationship
from neo4j_graphrag.indexes import create_vector_index
from neo4j_graphrag.retrievers import VectorRetriever
from neo4j_graphrag.schema import format_schema, get_schema, get_structured_schema

from neo4j_er.integrations.schema import without_bookkeeping

driver = neo4j.GraphDatabase.driver(URI, auth=AUTH)


def write(story):
    for text, named, edges in story:
        nodes = [
            Neo4jNode(
                id=str(place),
                label=type,
                properties={"name": name},
                embedding_properties={"embedding": vector_of(name)},
            )
            for place, (name, type) in enumerate(named)
        ]
        links = [*edges, *((node.id, "FROM_CHUNK", "chunk") for node in nodes)]
        graph = Neo4jGraph(
            nodes=[*nodes, Neo4jNode(id="chunk", label="Chunk", properties={"text": text, "index": 0})],
            relationships=[
                Neo4jRelationship(start_node_id=str(a), type=type, end_node_id=str(b)) for a, type, b in links
            ],
        )
        assert asyncio.run(Neo4jWriter(driver).run(graph)).status == "SUCCESS"
    create_vector_index(driver, "entities", "__Entity__", "embedding", 2, "cosine")
    driver.execute_query("CALL db.awaitIndexes()")


def read():
    assert "WORKS_AT" in get_schema(driver, is_enhanced=True)
    assert_only_the_hosts(format_schema(without_bookkeeping(get_structured_schema(driver, True)), True))
    found = VectorRetriever(driver, "entities").get_search_results([1.0, 1.0], top_k=50)
    return [record["node"]["name"] for record in found.records]


serve(write, read)
