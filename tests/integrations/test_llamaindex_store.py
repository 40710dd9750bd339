"""LlamaIndex's own Neo4j store, in the resolver's database: Neo4j 5.26 with APOC."""

import pytest

from tests.adoption.test_real_writers import address, driver  # noqa: F401

pytest.importorskip("llama_index.graph_stores.neo4j")
from llama_index.core import Document, MockEmbedding, PropertyGraphIndex
from llama_index.core.indices.property_graph import VectorContextRetriever
from llama_index.core.llms import MockLLM
from llama_index.graph_stores.neo4j import Neo4jPropertyGraphStore, neo4j_property_graph

from neo4j_er.integrations.llamaindex import ResolvingTransform
from neo4j_er.integrations.llamaindex_store import SharedStore
from tests.building import document, firm
from tests.integrations.test_llamaindex import Scripted

pytestmark = pytest.mark.extras

EMBEDDING = MockEmbedding(2)
JOBS = {
    "Ingrid Halvorsen -> WORKS_AT -> Fjordline Robotics",
    "Tomas Okonkwo -> WORKS_AT -> Fjordline Robotics",
}


@pytest.fixture
def opened(address, driver):  # noqa: F811
    return lambda kind=Neo4jPropertyGraphStore: kind(address.username, address.password, address.uri)


def insert(store, text, *transforms):
    PropertyGraphIndex.from_documents(
        [Document(text=text)],
        kg_extractors=[Scripted(), *transforms],
        property_graph_store=store,
        llm=MockLLM(),
        embed_model=EMBEDDING,
    )


def facts(store):
    store.structured_query("CALL db.awaitIndexes()")
    found = VectorContextRetriever(store, embed_model=EMBEDDING, include_text=False, path_depth=2, limit=500)
    return {fact.text for fact in found.retrieve("any")}


def test_one_database_holds_both_graphs(er, opened):
    for text in ("one", "two"):
        insert(store := opened(), text, ResolvingTransform(er, store))
    assert facts(opened()) == JOBS
    assert er.check().ok


def test_the_transform_goes_on_from_an_adopted_graph(er, opened):
    insert(opened(), "one")
    er.adopt("llamaindex")
    insert(store := opened(), "two", ResolvingTransform(er, store))
    assert facts(opened(SharedStore)) == JOBS < facts(opened())
    assert er.check().ok


def test_the_store_opens_a_large_graph(er, opened, cypher, monkeypatch):
    """It samples in another way past 10,000 nodes of a label."""
    er.ingest(document(f"d{n}", firm(f"Quorra{letter * 5}")) for n, letter in enumerate("abcdefghijklmnop"))
    cypher("CALL db.prepareForReplanning()")
    monkeypatch.setattr(neo4j_property_graph, "EXHAUSTIVE_SEARCH_LIMIT", er.stats().entities)
    assert "Organization" in opened().get_schema_str()
