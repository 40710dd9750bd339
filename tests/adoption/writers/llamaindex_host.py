"""Writes a story with LlamaIndex's graph store, or reads with its retriever."""

from exchange import AUTH, URI, serve, vector_of
from llama_index.core import MockEmbedding
from llama_index.core.graph_stores.types import ChunkNode, EntityNode, Relation
from llama_index.core.indices.property_graph import VectorContextRetriever
from llama_index.graph_stores.neo4j import Neo4jPropertyGraphStore

from neo4j_er.integrations.llamaindex_store import SharedStore

store = Neo4jPropertyGraphStore(*AUTH, URI)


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


def read():
    store.structured_query("CALL db.awaitIndexes()")
    options = {"embed_model": MockEmbedding(2), "similarity_top_k": 50, "path_depth": 2, "limit": 500}
    assert VectorContextRetriever(store, **options).retrieve("any")
    found = VectorContextRetriever(SharedStore(*AUTH, URI), include_text=False, **options)
    facts = [fact.text.split(" -> ") for fact in found.retrieve("any")]
    triplets = store.get_triplets(relation_names=["WORKS_AT", "PAID"])
    return [*{name for fact in facts for name in fact[::2]} | {n.name for t in triplets for n in t[::2]}]


serve(write, read)
