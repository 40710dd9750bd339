"""Entity nodes."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from neo4j_er.store.hosts import Origin, decode_origin
from neo4j_er.store.transaction import Row, Transaction


class StoredProfile(NamedTuple):
    entity: str
    text: str
    centroid: str | None  # in base64
    vectors: int


@dataclass(slots=True)
class Node:
    """An entity or tombstone as it stands, with the record of which parts of it are ours."""

    id: str
    element: str
    labels: list[str]
    properties: dict[str, Any]  # without the bookkeeping
    owned: list[str]
    label: str | None
    summary: str | None
    vectors: int
    origin: Origin | None  # set on a node that was adopted


class Update(NamedTuple):
    element: str
    properties: dict[str, Any]  # None removes one
    remove: Sequence[str] = ()
    add: Sequence[str] = ()


def node_of(row: Row) -> Node:
    id, element, labels, pairs, owned, label, summary, vectors = row[:8]
    origin = decode_origin(row[-1]) if row[-1] else None
    return Node(id, element, labels, dict(pairs), owned or [], label, summary, vectors or 0, origin)


def profiles(tx: Transaction, ids: Collection[str]) -> list[StoredProfile]:
    return [StoredProfile(*row) for row in tx.rows("entities/profiles", ids=list(ids))] if ids else []


def nodes(tx: Transaction, ids: Collection[str]) -> dict[str, Node]:
    return {row[0]: node_of(row) for row in tx.rows("entities/nodes", ids=list(ids))} if ids else {}


def follow(tx: Transaction, ids: Collection[str]) -> dict[str, tuple[str, str | None, str | None]]:
    """For each known id: the id that it leads to, and that one's summary or, if it is gone, its fate."""
    return (
        {row[0]: (row[1], row[2], row[3]) for row in tx.rows("entities/follow", ids=list(ids))} if ids else {}
    )


def page(tx: Transaction, after: str, limit: int) -> list[str]:
    return tx.rows("entities/page", after=after, end=tx.ids.end("e"), limit=limit)


def marked(tx: Transaction, after: str, end: str, limit: int) -> list[str]:
    return tx.rows("entities/marked", after=after, end=end, limit=limit)


def unembedded(tx: Transaction, limit: int) -> list[str]:
    return tx.rows("entities/unembedded", limit=limit)


def create(tx: Transaction, rows: Sequence[tuple[dict[str, Any], list[str]]]) -> None:
    """Each row is a node's properties and its labels beside Entity."""
    if rows:
        tx.write("entities/create", rows=rows)


def update(tx: Transaction, updates: Sequence[Update]) -> None:
    if updates:
        tx.write("entities/update", rows=[tuple(row) for row in updates])


def mark(tx: Transaction, ids: Collection[str], marked: bool = True) -> None:
    """Sets or clears the mark that makes `dream` revisit an entity."""
    if ids:
        tx.write("entities/mark", ids=list(ids), marked=marked)


def drop_vectors(tx: Transaction, ids: Collection[str]) -> None:
    tx.write("entities/drop_vectors", ids=list(ids))


def degrees(tx: Transaction, ids: Collection[str]) -> dict[str, int]:
    return dict(tx.rows("entities/degrees", ids=list(ids)))


def holds(tx: Transaction, ids: Collection[str]) -> dict[str, list[str]]:
    return dict(tx.rows("entities/holds", ids=list(ids))) if ids else {}


def set_holds(tx: Transaction, holds: dict[str, list[str]]) -> None:
    if holds:
        tx.write("entities/set_holds", rows=list(holds.items()))
