"""neo4j-graphrag's one graph for a whole text, divided by chunk."""

from collections import Counter, defaultdict
from typing import Any

from neo4j_graphrag.components.types import LexicalGraphConfig, Neo4jGraph, Neo4jNode

from neo4j_er.formats.graph import Graph
from neo4j_er.integrations.chunks import Sources, mention

_NO_CHUNK = ""


class Chunks:
    """`graphs` has each chunk's entities and relations, and `skipped` counts those with no name or end."""

    def __init__(self, graph: Neo4jGraph, labels: LexicalGraphConfig, name_property: str) -> None:
        # A pipeline passes one component's result to the next as plain data.
        self._graph, self.labels = Neo4jGraph.model_validate(graph), LexicalGraphConfig.model_validate(labels)
        self._name_property = name_property
        lexical = self.labels.lexical_graph_node_labels
        self._lexical = {node.id: node for node in self._graph.nodes if node.label in lexical}
        self._parents: dict[str, list[str]] = defaultdict(list)
        upward = (
            self.labels.node_to_chunk_relationship_type,
            self.labels.chunk_to_document_relationship_type,
        )
        for link in self._graph.relationships:
            if link.type in upward and link.end_node_id in self._lexical:
                self._parents[link.start_node_id].append(link.end_node_id)
        self.skipped: Counter[str] = Counter()
        self.graphs = self._divided()

    def lexical_graph(self) -> Neo4jGraph:
        nodes = [node.model_copy(deep=True) for node in self._lexical.values()]
        for node in nodes:
            if node.id in self.graphs:
                node.properties["er_source"] = self.graphs[node.id]["source"]
        links = [
            r for r in self._graph.relationships if self._lexical.keys() >= {r.start_node_id, r.end_node_id}
        ]
        return Neo4jGraph(nodes=nodes, relationships=links)

    def _divided(self) -> dict[str, Graph]:
        mentions: dict[str, list[Any]] = defaultdict(list)
        relations: dict[str, list[Any]] = defaultdict(list)
        entities = [node for node in self._graph.nodes if node.id not in self._lexical]
        named = {
            node.id: node for node in entities if str(node.properties.get(self._name_property, "")).strip()
        }
        for node in entities:
            if node.id not in named:
                self.skipped["nodes"] += 1
                continue
            for chunk in self._parents[node.id] or [_NO_CHUNK]:
                mentions[chunk].append(self._mention(node))
        for link in self._graph.relationships:
            start, end = named.get(link.start_node_id), named.get(link.end_node_id)
            if start and end:
                said = {"predicate": link.type, "properties": link.model_dump(mode="json")["properties"]}
                ends = {"subject": self._mention(start), "object": self._mention(end)}
                relations[(self._parents[start.id] or [_NO_CHUNK])[0]].append(said | ends)
            elif link.end_node_id not in self._lexical:
                self.skipped["relationships"] += 1
        sources = Sources()
        return {
            chunk: sources.graph(*self._origin(chunk), said, relations[chunk])
            for chunk, said in mentions.items()
        }

    def _mention(self, node: Neo4jNode) -> dict[str, Any]:
        properties = node.model_dump(mode="json", include={"properties"})["properties"]
        chunk = next(iter(self._parents[node.id]), _NO_CHUNK)
        name = properties.pop(self._name_property)
        return mention(name, node.label, properties) | {"id": node.id.removeprefix(f"{chunk}:")}

    def _origin(self, chunk: str) -> tuple[object, str]:
        if chunk == _NO_CHUNK:
            return None, ""
        path = next(
            (self._lexical[document].properties.get("path") for document in self._parents[chunk]), None
        )
        return path, str(self._lexical[chunk].properties.get(self.labels.chunk_text_property, ""))
