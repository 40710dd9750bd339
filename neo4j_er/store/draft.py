"""A write that reads without the tenant's lock, and takes it only for its one statement."""

from collections.abc import Iterable
from typing import Any

import neo4j

from neo4j_er.store.statements import BUNDLED, DRAFT, statement
from neo4j_er.store.transaction import Row, Transaction


class NeedsLock(Exception):
    """The work does not fit into one statement, or what it read is out of date. Nothing was written."""


class Draft(Transaction):
    """It saves the three round trips that begin, lock and commit."""

    def write(self, query: str, /, **parameters: Any) -> Row:
        if query not in BUNDLED:
            raise NeedsLock
        return super().write(query, **parameters)

    def flush(self) -> None:
        raise NeedsLock

    def commit(self, token: str, seen: str) -> None:
        """`seen` is the token of the tenant's last write when the reading began."""
        nodes, edges = (
            [row[0] for row in self._held.get(query, {}).get("rows", ())]
            for query in ("entities/update", "edges/update")
        )
        expected = {"id": self.ids.tenant_node, "token": token, "seen": seen, "nodes": nodes, "edges": edges}
        held, self._held = self._held, {}
        if not self.row(DRAFT, **held, **expected):
            raise NeedsLock

    def _run(self, query: str, parameters: dict[str, Any]) -> Iterable[Row]:
        if query != DRAFT:
            return super()._run(query, parameters)
        assert isinstance(self._runner, neo4j.Session)
        marked = neo4j.Query(statement(DRAFT), metadata={"er_token": parameters["token"]})
        return self._runner.run(marked, {"p": parameters})
