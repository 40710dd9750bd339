"""LlamaIndex's Neo4j store, for a database that also holds a resolver's graph."""

from typing import Any

from llama_index.graph_stores.neo4j.neo4j_property_graph import (
    Neo4jPropertyGraphStore,
    node_properties_query,
    rel_properties_query,
)


class SharedStore(Neo4jPropertyGraphStore):
    """Leaves our bookkeeping out of the schema.

    The plain store samples every property as it opens and after each insert, and fails on a packed vector.
    """

    def structured_query(self, query: str, param_map: dict[str, Any] | None = None) -> Any:
        rows = super().structured_query(query, param_map)
        if query in (node_properties_query, rel_properties_query):
            for found in (row["output"] for row in rows):
                found["properties"] = [p for p in found["properties"] if not p["property"].startswith("er_")]
        return rows
