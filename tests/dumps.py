"""A database's nodes and edges as JSON, and back. It knows no label or property of neo4j_er's."""

import base64
import math

import pytz
from neo4j import spatial, time

_TIMES = {kind.__name__: kind for kind in (time.Date, time.Time, time.DateTime, time.Duration)}
_POINTS = {kind.__name__: kind for kind in (spatial.CartesianPoint, spatial.WGS84Point)}


def dump(driver):
    """Nodes as [labels, properties], and edges as [start, type, end, properties] with nodes' places."""
    nodes = [record["n"] for record in driver.execute_query("MATCH (n) RETURN n").records]
    edges = [record["r"] for record in driver.execute_query("MATCH ()-[r]->() RETURN r").records]
    place = {node.element_id: number for number, node in enumerate(nodes)}
    return {
        "nodes": [[sorted(node.labels), encoded(node)] for node in nodes],
        "edges": [
            [place[edge.start_node.element_id], edge.type, place[edge.end_node.element_id], encoded(edge)]
            for edge in edges
        ],
    }


def load(driver, graph):
    driver.execute_query(
        """CYPHER 5
        UNWIND $nodes AS node CREATE (n) SET n:$(node[0]) SET n = node[1]
        WITH collect(n) AS made
        UNWIND $edges AS edge WITH edge, made[edge[0]] AS a, made[edge[2]] AS b
        CREATE (a)-[r:$(edge[1])]->(b) SET r = edge[3]""",
        nodes=[[labels, decoded(properties)] for labels, properties in graph["nodes"]],
        edges=[[*ends, decoded(properties)] for *ends, properties in graph["edges"]],
    )


def encoded(properties):
    return {name: _to_json(value) for name, value in sorted(properties.items())}


def decoded(properties):
    return {name: _from_json(value) for name, value in properties.items()}


def _to_json(value):
    """No property is a map, so a map stands for a value that JSON lacks."""
    kind = type(value).__name__
    if isinstance(value, list):
        return [_to_json(item) for item in value]
    if isinstance(value, bytes | bytearray):
        return {"kind": "bytes", "value": base64.b64encode(value).decode()}
    if isinstance(value, float) and not math.isfinite(value):
        return {"kind": "float", "value": str(value)}
    if kind in _POINTS:
        return {"kind": kind, "value": list(value)}
    if kind in _TIMES:
        zone = getattr(getattr(value, "tzinfo", None), "zone", None) if kind == "DateTime" else None
        return {"kind": kind, "value": value.iso_format()} | ({"zone": zone} if zone else {})
    return value


def _from_json(value):
    if isinstance(value, list):
        return [_from_json(item) for item in value]
    if not isinstance(value, dict):
        return value
    readers = {"bytes": base64.b64decode, "float": float} | _POINTS
    readers |= {name: kind.from_iso_format for name, kind in _TIMES.items()}
    read = readers[value["kind"]](value["value"])
    return read.as_timezone(pytz.timezone(value["zone"])) if "zone" in value else read
