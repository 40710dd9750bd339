"""Runs queries for one tenant."""

from collections.abc import Iterable
from typing import Any

import neo4j

from neo4j_er.ids import Ids
from neo4j_er.store.statements import AFFECTED_BY, BUNDLE, BUNDLED, statement

Row = Any


class Transaction:
    """A write transaction, or a session in which each read is its own. Every query gets `$tenant`.

    A round trip costs more than a small write, so bundled writes are held back until a query needs them.
    """

    def __init__(self, runner: neo4j.Session | neo4j.Transaction, tenant: str, ids: Ids) -> None:
        self._runner = runner
        self.tenant = tenant
        self.ids = ids
        self.has_written = False
        self._held: dict[str, Any] = {}

    def rows(self, query: str, /, **parameters: Any) -> list[Row]:
        """What the query collected: the driver reads one wide row far faster than many narrow ones."""
        found: list[Row] = self.row(query, **parameters)[0]
        return found

    def row(self, query: str, /, **parameters: Any) -> Row:
        """The query's only row, or None."""
        records = list(self.stream(query, **parameters))
        return records[0] if records else None

    def stream(self, query: str, /, **parameters: Any) -> Iterable[Row]:
        """The rows of a query that gives too many for the server to collect."""
        self._flush_any(AFFECTED_BY.get(query, BUNDLED))
        return self._run(query, parameters | {"tenant": self.tenant})

    def write(self, query: str, /, **parameters: Any) -> Row:
        self.has_written = True
        if query not in BUNDLED:
            return self.row(query, **parameters)
        self._flush_any(BUNDLED[BUNDLED.index(query) :])
        self._held[query] = parameters
        return None

    def flush(self) -> None:
        held, self._held = self._held, {}
        if held:
            self.row(BUNDLE, **held)

    def _run(self, query: str, parameters: dict[str, Any]) -> Iterable[Row]:
        return self._runner.run(statement(query), {"p": parameters})

    def _flush_any(self, queries: Iterable[str]) -> None:
        if not self._held.keys().isdisjoint(queries):
            self.flush()
