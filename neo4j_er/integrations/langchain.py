"""LangChain's GraphDocuments. Any of its packages may have made them, so none is imported."""

from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from neo4j_er.documents import Document
from neo4j_er.errors import InputError
from neo4j_er.formats.graph import Graph
from neo4j_er.integrations.chunks import Sources, documents, mention
from neo4j_er.resolver import Resolver
from neo4j_er.results import IngestReport

if TYPE_CHECKING:
    from langchain_neo4j.graphs.graph_document import GraphDocument, Node

_NO_TYPE = "Node"


def add_graph_documents(
    er: Resolver, graph_documents: Iterable["GraphDocument"], *, replace: bool = False
) -> IngestReport:
    """In place of `Neo4jGraph.add_graph_documents`. With `replace`, a chunk may be extracted anew."""
    return er.ingest(documents_of(graph_documents), replace=replace)


def documents_of(graph_documents: Iterable["GraphDocument"]) -> Iterator[Document | InputError]:
    """For `ingest`, awaited or not, and `deduplicate`."""
    sources = Sources()
    return documents(_graph(found, sources) for found in graph_documents)


def _graph(found: "GraphDocument", sources: Sources) -> Graph:
    # An end is often a bare copy of a node, without the property that holds its name.
    names = {(node.id, node.type): node.properties.get("name") for node in found.nodes}

    def mention_of(node: "Node") -> dict[str, Any]:
        properties = dict(node.properties)
        name = properties.pop("name", None) or names.get((node.id, node.type))
        said = mention(name or str(node.id), None if node.type == _NO_TYPE else node.type, properties)
        return said | ({"id": f"{node.id} ({node.type})"} if name and name != node.id else {})

    relations = [
        {
            "subject": mention_of(relation.source),
            "predicate": relation.type,
            "object": mention_of(relation.target),
            "properties": relation.properties,
        }
        for relation in found.relationships
    ]
    origin, text = (
        (found.source.metadata.get("source"), found.source.page_content) if found.source else (None, "")
    )
    return sources.graph(origin, text, [mention_of(node) for node in found.nodes], relations)
