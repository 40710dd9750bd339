"""Runs the queries of `cypher/` for one tenant."""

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
        parameters["tenant"] = self.tenant
        records = list(self._runner.run(query_text(query), parameters))
        return records[0] if records else None

    def write(self, query: str, /, **parameters: Any) -> Row:
        self.has_written = True
        return self.row(query, **parameters)
