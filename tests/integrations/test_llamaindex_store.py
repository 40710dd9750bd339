"""On Neo4j 5.26 with APOC, which LlamaIndex's store needs."""

import pytest

from tests.adoption.test_real_writers import address, driver  # noqa: F401

pytest.importorskip("llama_index.graph_stores.neo4j")
from llama_index.core import Document, MockEmbedding, PropertyGraphIndex
from llama_index.core.indices.property_graph import VectorContextRetriever
from llama_index.core.llms import MockLLM

from neo4j_er.integrations.llamaindex import ResolvingTransform
from neo4j_er.integrations.llamaindex_store import SharedStore
from tests.integrations.test_llamaindex import Scripted

pytestmark = pytest.mark.extras


def test_one_database_holds_both_graphs(er, address):  # noqa: F811
    embedding = MockEmbedding(2)
    for text in ("one", "two"):
        store = SharedStore(address.username, address.password, address.uri)
        PropertyGraphIndex.from_documents(
            [Document(text=text)],
            kg_extractors=[Scripted(), ResolvingTransform(er, store)],
            property_graph_store=store,
            llm=MockLLM(),
            embed_model=embedding,
        )
    store.structured_query("CALL db.awaitIndexes()")
    found = VectorContextRetriever(store, embed_model=embedding, include_text=False).retrieve("any")
    assert {fact.text for fact in found} == {
        "Ingrid Halvorsen -> WORKS_AT -> Fjordline Robotics",
        "Tomas Okonkwo -> WORKS_AT -> Fjordline Robotics",
    }
    assert "birth_date" in store.get_schema_str() and "er_" not in store.get_schema_str()
    assert er.check().ok
