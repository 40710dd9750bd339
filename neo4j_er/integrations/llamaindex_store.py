"""LlamaIndex's Neo4j store, for a database that also holds a resolver's graph."""

from typing import Any

from llama_index.graph_stores.neo4j import Neo4jPropertyGraphStore

from neo4j_er.integrations.schema import without_bookkeeping

_NOT_PROVENANCE = "type(rel) <> 'MENTIONS'"
_NOT_OURS = "NOT rel:EXTRACTED_FROM|ER_SHELVED AND rel.er_tenant IS NULL AND rel.er_predicate IS NULL"


class SharedStore(Neo4jPropertyGraphStore):
    """Leaves our bookkeeping out of the schema, and our edges out of the retrievers' walks.

    The plain store follows every edge but MENTIONS, and has no option to leave out others.
    """

    def refresh_schema(self) -> None:
        super().refresh_schema()
        self.structured_schema: dict[str, Any] = without_bookkeeping(self.structured_schema)

    def structured_query(self, query: str, param_map: dict[str, Any] | None = None) -> Any:
        own_edges = query.replace(_NOT_PROVENANCE, f"{_NOT_PROVENANCE} AND {_NOT_OURS}")
        return super().structured_query(own_edges, param_map)
