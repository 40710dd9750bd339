"""What each value in a JSON file is: a document, a graph or a row."""

from collections.abc import Iterable, Iterator
from typing import Any

from neo4j_er.documents import Document, parse_document
from neo4j_er.errors import InputError
from neo4j_er.formats.dates import UnclearDate, moment_in
from neo4j_er.formats.graph import Graph, document_of
from neo4j_er.formats.grouping import Part
from neo4j_er.formats.json_values import Placed, is_triple, items
from neo4j_er.formats.layout import Layout
from neo4j_er.formats.shapes import graph_of, is_graph, relation_of, row_of

_UNKNOWN = (
    'is not a document, which looks like {"source": "...", "mentions": [...]}, nor entities with relations, '
    "a mention or a triple; --column FIELD=KEY says what a key holds"
)


def json_graphs(values: Iterable[Placed], layout: Layout) -> Iterator[Document | InputError | Part]:
    for value, where in values:
        if isinstance(value, InputError):
            yield Part(where, {}, str(value))
        elif (
            isinstance(value, dict) and list(value) == ["documents"] and isinstance(value["documents"], list)
        ):
            yield from json_graphs(items(value["documents"], where), layout)
        else:
            yield _read(value, where, layout)


def _read(value: Any, where: str, layout: Layout) -> Document | InputError | Part:
    is_own = isinstance(value, dict) and _is_own(value, layout)
    try:
        if is_own:
            moment = moment_in(value.get("observed_at"), layout.dates)
            graph, is_whole = value | {"observed_at": moment}, True
        else:
            graph, is_whole = _graph(value, layout)
    except UnclearDate as error:
        raise InputError(f"{where}: {error}") from None
    except InputError as error:
        origin = {"source": _source_of(value, layout)}
        return InputError(f"{where}: {error}") if is_own else Part(where, origin, f"{where}: {error}")
    if not (is_own or (is_whole and "source" in graph)):
        return Part(where, graph)
    try:
        return parse_document(graph, where) if is_own else document_of(graph, where)
    except InputError as error:
        return InputError(str(error))  # Without the traceback, which holds on to the whole value.


def _is_own(value: dict[str, Any], layout: Layout) -> bool:
    """Our own documents are read strictly, so that a misspelt field is an error and not a property."""
    if "mentions" in value:
        return "name" not in value and not (layout.columns or layout.ignored)
    return value.keys() <= {"source", "observed_at", "url"}


def _graph(value: Any, layout: Layout) -> tuple[Graph, bool]:
    """Also whether it is all that its source says."""
    if is_triple(value):
        return {"relations": [relation_of(value, layout)]}, False
    if isinstance(value, dict) and is_graph(value, layout):
        return graph_of(value, layout), True
    if isinstance(value, dict) and (kind := layout.kind_of(tuple(value))):
        return row_of(value, kind, layout), False
    raise InputError(_UNKNOWN)


def _source_of(value: Any, layout: Layout) -> object:
    if not isinstance(value, dict):
        return None
    return value.get(layout.fields(layout.kind_of(tuple(value)) or "graph", tuple(value)).get("source"))
