"""The shapes in which extractors and tables give entities and relations, as graphs."""

import re
from collections.abc import Mapping
from typing import Any

from neo4j_er.errors import InputError, quoted
from neo4j_er.formats.dates import moment_in
from neo4j_er.formats.graph import Graph, chunk_source
from neo4j_er.formats.json_values import is_triple
from neo4j_er.formats.layout import KEY, Kind, Layout, bare

Record = Mapping[str, Any]

_TRIPLE = ("subject", "predicate", "object")
_UNNAMED_PREDICATE = "related to"
_CODE = re.compile(r"(?=.*\d)[\w:/-]+")


def is_graph(record: Record, layout: Layout) -> bool:
    """Beside a name, a list of `links` is one more property."""
    fields = layout.fields("graph", tuple(record))
    lists = (record[fields[field]] for field in ("mentions", "relations") if field in fields)
    return any(isinstance(found, list) for found in lists) and not (
        "mentions" not in fields and layout.kind_of(tuple(record))
    )


def graph_of(record: Record, layout: Layout) -> Graph:
    graph, rest = _divided(record, "graph", layout)
    if unknown := next(
        (key for key, value in rest.items() if value is not False and value not in ([], {})), None
    ):
        raise InputError(f"{quoted(unknown)} has no place in a document; leave it out with --ignore")
    if isinstance(chunk := graph.get("source"), Mapping) and "page_content" in chunk:
        graph |= _langchain_origin(chunk)
    for field, read in (("mentions", mention_of), ("relations", relation_of)):
        if not isinstance(listed := graph.get(field, []), list):
            raise InputError(f"{field}: should be a list, not {quoted(listed)}")
        if field == "mentions":
            _require_names([item for item in listed if isinstance(item, Mapping)], layout)
        graph[field] = []
        for index, item in enumerate(listed):
            try:
                graph[field].append(read(item, layout))
            except InputError as error:
                raise InputError(f"{field}[{index}]: {error}") from None
    return graph | {"observed_at": moment_in(graph.get("observed_at"), layout.dates)}


def _langchain_origin(chunk: Record) -> Graph:
    """LangChain's `source` and `id` are often those of the whole file, so the text tells chunks apart."""
    metadata, text = chunk.get("metadata"), str(chunk["page_content"])
    metadata = metadata if isinstance(metadata, Mapping) else {}
    return {"source": chunk_source(metadata.get("source"), text), "text": text}


def row_of(record: Record, kind: Kind, layout: Layout) -> Graph:
    """One mention or one relation, with its origin."""
    fields, rest = _divided(record, kind, layout)
    graph = {field: fields.pop(field) for field in ("source", "observed_at", "url") if field in fields}
    if "observed_at" in graph:
        graph["observed_at"] = moment_in(graph["observed_at"], layout.dates)
    if kind == "mention":
        return graph | {"mentions": [_mention(fields, rest)]}
    if "predicate" not in fields:
        raise InputError("the predicate is empty")
    return graph | {"relations": [_relation(fields, rest, layout)]}


def mention_of(item: object, layout: Layout) -> dict[str, Any]:
    if isinstance(item, str):
        return {"name": item}
    if not isinstance(item, Mapping):
        raise InputError(f"{quoted(item)} is not an entity, which is a name or an object with one")
    fields, rest = _divided(item, "node", layout)
    if isinstance(properties := fields.get("properties"), Mapping):
        # Graph libraries keep a node's name and description among its properties.
        inner = {f: properties[f] for f in ("name", "description") if properties.get(f) and f not in fields}
        fields |= inner | {"properties": {key: v for key, v in properties.items() if key not in inner}}
    if "name" not in fields:
        fields["name"] = _name_of(fields, rest, layout.fields("node", tuple(item)).get("type", ""))
    if isinstance(labels := fields.get("type"), list):
        fields["type"] = next(iter(labels), None)
        rest |= {"labels": labels} if len(labels) > 1 else {}
    return _mention(fields, rest)


def relation_of(item: object, layout: Layout) -> dict[str, Any]:
    if isinstance(item, list) and is_triple(item):
        return _relation({f: v for f, v in zip(_TRIPLE, item, strict=True) if v is not None}, {}, layout)
    if not isinstance(item, Mapping):
        raise InputError(
            f"{quoted(item)} is not a relation, which is [subject, predicate, object] or an object"
        )
    return _relation(*_divided(item, "edge", layout), layout)


def _divided(record: Record, kind: Kind, layout: Layout) -> tuple[dict[str, Any], dict[str, Any]]:
    """The values of the fields, and those under other keys. What is null or empty says nothing."""
    keys = layout.fields(kind, tuple(record))
    said = {key: value for key, value in record.items() if value is not None and value != ""}
    rest = {key: value for key, value in said.items() if key not in keys.values() and not layout.ignores(key)}
    return {field: said[key] for field, key in keys.items() if key in said}, rest


def _require_names(nodes: list[Record], layout: Layout) -> None:
    """An id stands in for a name only where no node has a name, and not all the ids are codes like n1."""
    keys = [layout.fields("node", tuple(node)) for node in nodes]
    ids = [node[key["id"]] for node, key in zip(nodes, keys, strict=True) if _goes_by_id(node, layout)]
    if ids and (any("name" in key for key in keys) or all(_CODE.fullmatch(id) for id in ids)):
        raise InputError(
            f"the entity {quoted(ids[0])} has no name; if a key holds it, give --column name=KEY"
        )


def _goes_by_id(node: Record, layout: Layout) -> bool:
    try:
        fields, _ = _divided(node, "node", layout)
        return "id" in fields and "id" not in mention_of(node, layout)
    except InputError:
        return False  # It is reported with its index when it is read.


def _name_of(fields: dict[str, Any], rest: dict[str, Any], type_key: str) -> Any:
    """A node with no name goes by its label or title, or else by its id."""
    if key := next((key for key in rest if bare(key) in ("label", "title")), None):
        if bare(key) == "label" or not isinstance(fields.get("id"), str):
            return rest.pop(key)
        raise InputError("has an id and a title, and no name; give --column name=id or --column name=title")
    if bare(type_key) == "label" and "id" in fields:
        raise InputError("has an id and a label, and no name; give --column name=id or --column name=label")
    if not isinstance(fields.get("id"), str):
        raise InputError("has no name; say which key holds it with --column name=KEY")
    return fields.pop("id")


def _mention(fields: dict[str, Any], rest: dict[str, Any]) -> dict[str, Any]:
    if "name" not in fields:
        raise InputError("the name is empty")
    if keys := {
        field.removeprefix(KEY): fields.pop(field) for field in list(fields) if field.startswith(KEY)
    }:
        fields["keys"] = _joined(fields.get("keys"), keys, "keys")
    return fields | {"properties": _joined(fields.get("properties"), rest, "properties")}


def _relation(fields: dict[str, Any], rest: dict[str, Any], layout: Layout) -> dict[str, Any]:
    context = fields.pop("context", None)
    for end in ("subject", "object"):
        if end not in fields:
            raise InputError(f"the {end} is missing; if it has another heading, give --column {end}=HEADING")
        given, more = fields[end], {"type": fields.pop(f"{end}_type", None), "context": context}
        mention = mention_of(given, layout) if isinstance(given, Mapping) else {"name": given}
        fields[end] = {field: value for field, value in more.items() if value} | mention
    properties = _joined(fields.get("properties"), rest, "properties")
    return {"predicate": _UNNAMED_PREDICATE} | fields | {"properties": properties}


def _joined(given: object, more: dict[str, Any], field: str) -> dict[str, Any]:
    if not isinstance(given := given or {}, Mapping):
        raise InputError(f"{field}: should be a JSON object, not {quoted(given)}")
    if twice := next((key for key in more if given.get(key, more[key]) != more[key]), None):
        raise InputError(f"{quoted(twice)} has one value in {field} and another beside them; keep one")
    return {**given, **more}
