"""Writes a story with LlamaIndex's graph store, or reads with its retrievers."""

from exchange import AUTH, URI, assert_only_the_hosts, serve, vector_of
from llama_index.core import MockEmbedding
from llama_index.core.graph_stores.types import ChunkNode, EntityNode, Relation
from llama_index.core.indices.property_graph import VectorContextRetriever
from llama_index.graph_stores.neo4j import Neo4jPropertyGraphStore

from neo4j_er.integrations.llamaindex_store import SharedStore

store = Neo4jPropertyGraphStore(*AUTH, URI, enhanced_schema=True)


def write(story):
    for number, (text, named, edges) in enumerate(story):
        said = {"triplet_source_id": f"chunk-{number}"}
        nodes = [
            EntityNode(name=name, label=type, properties=said, embedding=vector_of(name))
            for name, type in named
        ]
        store.upsert_nodes([ChunkNode(text=text, id_=f"chunk-{number}"), *nodes])
        store.upsert_relations(
            [Relation(label=type, source_id=nodes[a].id, target_id=nodes[b].id) for a, type, b in edges]
        )


def facts(through):
    options = {"embed_model": MockEmbedding(2), "similarity_top_k": 50, "path_depth": 3, "limit": 5000}
    assert VectorContextRetriever(through, **options).retrieve("any")
    found = VectorContextRetriever(through, include_text=False, **options).retrieve("any")
    return {tuple(fact.text.split(" -> ")) for fact in found}


def read():
    store.structured_query("CALL db.awaitIndexes()")
    assert "WORKS_AT" in store.get_schema_str()
    shared = SharedStore(*AUTH, URI, enhanced_schema=True)
    assert_only_the_hosts(shared.get_schema_str())

    stock, own = facts(store), facts(shared)
    assert own < stock and {type for _, type, _ in own} == {"WORKS_AT", "BASED_IN", "HIRED", "PAID"}
    ids = {row["id"] for row in store.structured_query("MATCH (n) RETURN n.er_id AS id")}
    triplets = store.get_triplets(relation_names=["WORKS_AT", "PAID"])
    nodes = [*(node for node in store.get() if isinstance(node, EntityNode)), *(t[0] for t in triplets)]
    return ({name for fact in stock for name in fact[::2]} - ids) | {node.name for node in nodes}


serve(write, read)
