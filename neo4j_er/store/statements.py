"""The queries of `cypher/`, as they are sent."""

import re
from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the queries inside the package, and a checkout beside it.
QUERIES = _PACKAGE / "cypher" if (_PACKAGE / "cypher").is_dir() else _PACKAGE.parent / "cypher"

# The writes of every ingest, which return nothing. They are sent as one statement, and run in this order.
BUNDLE = "bundle"
# The same behind the check that a draft needs.
DRAFT = "tenants/confirm"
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
_HEADER = "CYPHER 5\n"
# Planning the bundle takes up to two seconds, so it is done once. Hints keep that plan right at any size.
_PLANNED_ONCE = "CYPHER 5 replan=skip\n"


@cache
def query_text(name: str) -> str:
    return (QUERIES / f"{name}.cypher").read_text("utf-8")


@cache
def statement(name: str) -> str:
    """A query's parameters travel in one map, and in the bundle each part has a map of its own in that.

    Neo4j plans a query anew for each order of magnitude of each list and string parameter, at up to
    200 ms a time, but does not look inside a map.
    """
    if name == BUNDLE:
        return _PLANNED_ONCE + _parts()
    text = re.sub(r"\$(?=\w)", "$p.", query_text(name))
    if name == DRAFT:
        check, _, result = text.removeprefix(_HEADER).rpartition("RETURN")
        return f"{_PLANNED_ONCE}{check}{_parts()}RETURN{result}"
    return text


def _parts() -> str:
    """A part that is given no parameters finds nothing to do."""
    own = (re.sub(r"\$p\.(?!tenant\b)", f"$p.`{name}`.", statement(name)) for name in BUNDLED)
    return "".join(f"CALL () {{\n{part.removeprefix(_HEADER)}}}\n" for part in own)
