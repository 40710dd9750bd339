"""Runs the queries of `cypher/` for one tenant."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import neo4j

from neo4j_er.ids import Ids

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the queries inside the package, and a checkout beside it.
QUERIES = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"

Row = Any


@cache
def query_text(name: str) -> str:
    return (QUERIES / f"{name}.cypher").read_text("utf-8")


@cache
def statement(name: str) -> str:
    """A query as it is sent: its parameters travel in one map.

    Neo4j plans a query anew for each order of magnitude of each list and string parameter, at up to
    200 ms a time, but does not look inside a map.
    """
    return re.sub(r"\$(?=\w)", "$p.", query_text(name))


class Transaction:
    """A write transaction, or a session in which each read is its own. Every query gets `$tenant`."""

    def __init__(self, runner: neo4j.Session | neo4j.Transaction, tenant: str, ids: Ids) -> None:
        self._runner = runner
        self.tenant = tenant
        self.ids = ids
        self.has_written = False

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
        return self._runner.run(statement(query), {"p": parameters | {"tenant": self.tenant}})

    def write(self, query: str, /, **parameters: Any) -> Row:
        self.has_written = True
        return self.row(query, **parameters)
