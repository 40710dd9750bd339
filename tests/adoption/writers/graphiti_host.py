"""Writes a story with graphiti's nodes and edges, or reads with its searches."""

import asyncio
from datetime import UTC, datetime
from types import SimpleNamespace

from exchange import AUTH, URI, serve, vector_of
from graphiti_core.driver.neo4j_driver import Neo4jDriver
from graphiti_core.edges import EntityEdge, EpisodicEdge
from graphiti_core.nodes import EntityNode, EpisodeType, EpisodicNode
from graphiti_core.prompts.prompt_helpers import to_prompt_json
from graphiti_core.search.search import search
from graphiti_core.search.search_config_recipes import COMBINED_HYBRID_SEARCH_RRF
from graphiti_core.search.search_filters import SearchFilters
from graphiti_core.search.search_utils import node_bfs_search, node_fulltext_search, node_similarity_search
from graphiti_core.utils.bulk_utils import add_nodes_and_edges_bulk

NOW = datetime.now(UTC)
SHARED = {"group_id": "harbour", "created_at": NOW}


async def write(story):
    driver = Neo4jDriver(URI, *AUTH)
    await driver.build_indices_and_constraints()
    for text, named, edges in story:
        episode = EpisodicNode(
            name="note", source=EpisodeType.text, source_description="", content=text, valid_at=NOW, **SHARED
        )
        nodes = [
            EntityNode(name=name, labels=["Entity", type], name_embedding=vector_of(name), **SHARED)
            for name, type in named
        ]
        mentions = [EpisodicEdge(**ends(episode, node), **SHARED) for node in nodes]
        facts = [
            EntityEdge(
                **ends(nodes[a], nodes[b]), name=type, fact=text, fact_embedding=vector_of(text), **SHARED
            )
            for a, type, b in edges
        ]
        await add_nodes_and_edges_bulk(driver, [episode], mentions, nodes, facts, None)


def ends(start, end):
    return {"source_node_uuid": start.uuid, "target_node_uuid": end.uuid}


async def read():
    """It also does what add_episode does to a known node: shows it to a model, and saves it again."""
    driver, anything = Neo4jDriver(URI, *AUTH), SearchFilters()
    await driver.execute_query("CALL db.awaitIndexes()")
    nodes = await node_similarity_search(driver, [1.0, 1.0], anything, ["harbour"], 50, 0)
    live = {node.uuid for node in nodes}
    assert len(await node_fulltext_search(driver, "Halvorsen", anything, ["harbour"])) == 1
    assert {node.uuid for node in await node_bfs_search(driver, [*live], anything, 3, ["harbour"])} <= live
    clients = SimpleNamespace(driver=driver, embedder=None, cross_encoder=None, tracer=None)
    found = await search(
        clients, "Halvorsen", None, COMBINED_HYBRID_SEARCH_RRF, anything, query_vector=[1.0, 1.0]
    )
    assert ({node.uuid for node in found.nodes}, len(found.edges)) == (live, 5)
    facts = await EntityEdge.get_by_group_ids(driver, ["harbour"])
    assert len(facts) == 5
    assert all({fact.source_node_uuid, fact.target_node_uuid} <= live for fact in facts)
    for node in nodes:
        to_prompt_json(node.attributes)
        await node.load_name_embedding(driver)
    for fact in facts:
        await fact.load_fact_embedding(driver)
    await add_nodes_and_edges_bulk(driver, [], [], nodes, facts, None)
    return [node.name for node in nodes]


serve(lambda story: asyncio.run(write(story)), lambda: asyncio.run(read()))
