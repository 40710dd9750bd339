"""A transform for LlamaIndex's PropertyGraphIndex."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from llama_index.core.graph_stores.types import (
    KG_NODES_KEY,
    KG_RELATIONS_KEY,
    EntityNode,
    PropertyGraphStore,
)
from llama_index.core.schema import BaseNode, TransformComponent

from neo4j_er.errors import NotFound
from neo4j_er.formats.graph import Graph
from neo4j_er.integrations.chunks import Sources, documents, mention
from neo4j_er.resolver import Resolver
from neo4j_er.results import Entity

ENTITY_KEY = "er_entity"
_NO_TYPE = "entity"


class ResolvingTransform(TransformComponent):
    """Goes last in `kg_extractors`. It ingests each chunk, then renames its nodes after their entities.

    So `store`, the index's own, gets one node for each entity, with the entity's id as `er_entity`.
    `replace` lets a chunk's new extraction replace its old.
    """

    _er: Resolver
    _store: PropertyGraphStore
    _replace: bool

    def __init__(self, er: Resolver, store: PropertyGraphStore, *, replace: bool = False) -> None:
        super().__init__()
        self._er, self._store, self._replace = er, store, replace

    def __call__(self, nodes: Sequence[BaseNode], **kwargs: Any) -> Sequence[BaseNode]:
        sources = Sources()
        graphs = [_graph(chunk, sources) for chunk in nodes]
        assigned = self._er.ingest(documents(graphs), replace=self._replace).entities
        entities = {id: self._er.show(id, limit=0) for id in dict.fromkeys(assigned.values()) if id}
        names = self._names(entities.values())
        for chunk, graph in zip(nodes, graphs, strict=True):
            renamed = {}
            for node in _entity_nodes(chunk):
                if id := assigned.get((graph["source"], node.id)):
                    former, node.name = node.id, names[entities[id].id]
                    node.properties = {**node.properties, ENTITY_KEY: entities[id].id}
                    renamed[former] = node.id
            for relation in chunk.metadata.get(KG_RELATIONS_KEY, ()):
                relation.source_id = renamed.get(relation.source_id, relation.source_id)
                relation.target_id = renamed.get(relation.target_id, relation.target_id)
        return nodes

    async def acall(self, nodes: Sequence[BaseNode], **kwargs: Any) -> Sequence[BaseNode]:
        return await asyncio.to_thread(self, nodes)

    def _names(self, entities: Iterable[Entity]) -> dict[str, str]:
        """The store's key is the name, so an entity keeps the one it has there, and namesakes must differ."""
        choices = {
            e.id: [*(f"{n} [{e.id}]" for n in (e.name, *e.aliases)), e.name, *e.aliases] for e in entities
        }
        ids = [_id_of(name) for names in choices.values() for name in names]
        owners = {node.id: self._owner(node.properties) for node in self._store.get(ids=ids)} if ids else {}
        chosen = {}
        for id, names in choices.items():
            usual = names[len(names) // 2]
            free = usual if owners.get(_id_of(usual)) is None else names[0]
            chosen[id] = next((name for name in names if owners.get(_id_of(name)) == id), free)
            owners[_id_of(chosen[id])] = id
        return chosen

    def _owner(self, properties: Mapping[str, Any]) -> str | None:
        id = properties.get("er_id") or properties.get(ENTITY_KEY)  # An adopted node is its own entity.
        try:
            return self._er.show(id, limit=0).id if id else None
        except NotFound:
            return None


def _id_of(name: str) -> str:
    return str(EntityNode(name=name).id)


def _entity_nodes(chunk: BaseNode) -> list[EntityNode]:
    found = {id(node): node for node in chunk.metadata.get(KG_NODES_KEY, ()) if isinstance(node, EntityNode)}
    return list(found.values())


def _graph(chunk: BaseNode, sources: Sources) -> Graph:
    def own(properties: Mapping[str, Any]) -> dict[str, Any]:
        """Extractors copy the chunk's metadata onto all that they find, where it would pass for evidence."""
        return {key: value for key, value in properties.items() if chunk.metadata.get(key) != value}

    # To LlamaIndex, nodes with one name are one node, and relations name no more than that.
    mentions: dict[str, dict[str, Any]] = {}
    for node in _entity_nodes(chunk):
        earlier = mentions.get(node.id, {})
        type = earlier.get("type") or (None if node.label == _NO_TYPE else node.label)
        said = mention(node.name, type, {**own(node.properties), **earlier.get("properties", {})})
        mentions[node.id] = earlier | said | {"id": node.id}
    relations = [
        {"subject": r.source_id, "predicate": r.label, "object": r.target_id, "properties": own(r.properties)}
        for r in chunk.metadata.get(KG_RELATIONS_KEY, ())
        # ImplicitPathExtractor's relations are between chunks.
        if r.source_id in mentions and r.target_id in mentions
    ]
    origin = chunk.metadata.get("file_path") or chunk.metadata.get("url")
    return sources.graph(origin, chunk.get_content(), list(mentions.values()), relations)
