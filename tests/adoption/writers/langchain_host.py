"""Writes a story with langchain-neo4j's graph, or reads with its vector store."""

from exchange import AUTH, URI, serve, vector_of
from langchain_core.documents import Document
from langchain_core.embeddings import Embeddings
from langchain_neo4j import Neo4jGraph, Neo4jVector
from langchain_neo4j.graphs.graph_document import GraphDocument, Node, Relationship

graph = Neo4jGraph(URI, *AUTH)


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


def read():
    graph.refresh_schema()
    graph.query("CALL db.awaitIndexes()")
    return [found.page_content.removeprefix("\nid: ") for found in store().similarity_search("any", k=50)]


serve(write, read)
