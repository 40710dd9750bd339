"""The queries of `cypher/`, as they are sent."""

import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the queries inside the package, and a checkout beside it.
QUERIES = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"

# The writes of every ingest, which return nothing. They are sent as one statement, and run in this order.
BUNDLE = "bundle"
BUNDLED = (
    "entities/update",
    "entities/create",
    "sources/write",
    "edges/update",
    "edges/create",
    "pairs/create",
    "blocks/write",
    "blocks/delete",
    "tenants/save",
)
# The bundled writes that these reads must wait for. Any other query waits for them all.
AFFECTED_BY = {
    "blocks/read": ("blocks/write", "blocks/delete"),
    "edges/between": ("edges/update", "edges/create"),
}


@cache
def query_text(name: str) -> str:
    return (QUERIES / f"{name}.cypher").read_text("utf-8")


@cache
def statement(name: str) -> str:
    """A query's parameters travel in one map, and in the bundle each part has a map of its own in that.

    Neo4j plans a query anew for each order of magnitude of each list and string parameter, at up to
    200 ms a time, but does not look inside a map.
    """
    if name != BUNDLE:
        return re.sub(r"\$(?=\w)", "$p.", query_text(name))
    # Planning it takes up to two seconds, so it is planned once. Hints keep that plan right at any size.
    return "CYPHER 5 replan=skip\n" + "".join(f"CALL () {{\n{_as_part(part)}}}\n" for part in BUNDLED)


def _as_part(name: str) -> str:
    """A part that is given no parameters finds nothing to do."""
    return re.sub(r"\$p\.(?!tenant\b)", f"$p.`{name}`.", statement(name).removeprefix("CYPHER 5\n"))
