"""Writes a story with langchain-neo4j's graph, or reads with its vector store."""

from exchange import AUTH, URI, assert_only_the_hosts, serve, vector_of
from langchain_core.documents import Document
from langchain_core.embeddings import Embeddings
from langchain_core.language_models import FakeListLLM
from langchain_neo4j import GraphCypherQAChain, Neo4jGraph, Neo4jVector
from langchain_neo4j.graphs.graph_document import GraphDocument, Node, Relationship

from neo4j_er.integrations.schema import without_bookkeeping

graph = Neo4jGraph(URI, *AUTH, enhanced_schema=True)


class Lengths(Embeddings):
    def embed_documents(self, texts):
        return [vector_of(text) for text in texts]

    def embed_query(self, text):
        return vector_of(text)


def write(story, base_label=True):
    documents = []
    for text, named, edges in story:
        nodes = [Node(id=name, type=type) for name, type in named]
        links = [Relationship(source=nodes[a], target=nodes[b], type=type) for a, type, b in edges]
        documents.append(GraphDocument(nodes=nodes, relationships=links, source=Document(text)))
    graph.add_graph_documents(documents, include_source=base_label, baseEntityLabel=base_label)
    if base_label:
        store()


def store():
    return Neo4jVector.from_existing_graph(Lengths(), "__Entity__", "embedding", ["id"], graph=graph)


def chain():
    model = FakeListLLM(responses=["MATCH (n:Person|Organization|Company|Location) RETURN n.id AS name"])
    return GraphCypherQAChain.from_llm(model, graph=graph, return_direct=True, allow_dangerous_requests=True)


def read():
    graph.refresh_schema()
    graph.query("CALL db.awaitIndexes()")
    answered = [row["name"] for row in chain().invoke("Who is there?")["result"]]
    graph.structured_schema = without_bookkeeping(graph.structured_schema)
    assert_only_the_hosts(chain().graph_schema)
    similar = [found.page_content.removeprefix("\nid: ") for found in store().similarity_search("any", k=50)]
    assert sorted(answered) == sorted(similar)
    return similar


serve(write, read)
