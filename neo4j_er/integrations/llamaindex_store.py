"""LlamaIndex's Neo4j store, for a database that also holds a resolver's graph."""

from typing import Any

from llama_index.graph_stores.neo4j.neo4j_property_graph import (
    Neo4jPropertyGraphStore,
    node_properties_query,
    rel_properties_query,
)

_NOT_PROVENANCE = "type(rel) <> 'MENTIONS'"
_NOT_OURS = "NOT rel:EXTRACTED_FROM AND rel.er_tenant IS NULL AND rel.er_predicate IS NULL"


class SharedStore(Neo4jPropertyGraphStore):
    """Leaves our bookkeeping out of the schema, and our edges out of the retrievers' walks.

    The plain store samples every property as it opens and after each insert, and fails on a packed vector.
    It also follows edges of any type, and so would reach mentions, tombstones and the queue.
    """

    def structured_query(self, query: str, param_map: dict[str, Any] | None = None) -> Any:
        own_edges = query.replace(_NOT_PROVENANCE, f"{_NOT_PROVENANCE} AND {_NOT_OURS}")
        rows = super().structured_query(own_edges, param_map)
        if query in (node_properties_query, rel_properties_query):
            for found in (row["output"] for row in rows):
                found["properties"] = [p for p in found["properties"] if not p["property"].startswith("er_")]
        return rows
