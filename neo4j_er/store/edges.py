"""Derived edges, and the assertions behind them."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec

from neo4j_er.store.transaction import Row, Transaction

Triple = tuple[str, str, str]  # start entity, folded predicate, end entity


class Assertion(NamedTuple):
    subject: str  # the entities of its two mentions
    predicate: str
    object: str
    observed_at: int
    confidence: float | None
    properties: dict[str, Any]


class StoredEdge(NamedTuple):
    triple: Triple
    element: str
    summary: str


def assertions(tx: Transaction, entities: Collection[str]) -> list[Assertion]:
    """Those that touch these entities, each once, unless set aside."""
    return [_assertion(row) for row in tx.rows("edges/assertions", ids=list(entities))] if entities else []


def touching(tx: Transaction, entities: Collection[str]) -> list[StoredEdge]:
    return [_edge(row) for row in tx.rows("edges/touching", ids=list(entities))] if entities else []


def between(tx: Transaction, pairs: Collection[tuple[str, str]]) -> list[StoredEdge]:
    """Those from the first of each pair to the second."""
    return [_edge(row) for row in tx.rows("edges/between", pairs=list(pairs))] if pairs else []


def predicates(tx: Transaction, pairs: Collection[tuple[str, str]]) -> dict[tuple[str, str], list[str]]:
    """The predicates between each pair that has any, either way. A pair has its smaller id first."""
    found: dict[tuple[str, str], list[str]] = {}
    for (a, predicate, b), _, _ in between(tx, [*pairs, *((b, a) for a, b in pairs)]):
        found.setdefault((min(a, b), max(a, b)), []).append(predicate)
    return found


def outgoing(tx: Transaction, entities: Collection[str]) -> list[tuple[str, str, str, dict[str, Any]]]:
    """Start, relationship type, end and all properties."""
    return tx.rows("edges/outgoing", ids=list(entities))


def facts(tx: Transaction, entity: str, limit: int) -> list[Row]:
    return tx.rows("edges/facts", id=entity, limit=limit)


def create(tx: Transaction, rows: Sequence[tuple[str, str, str, dict[str, Any], int, int]]) -> None:
    """Each row is start, relationship type, end, properties, and the first and last time seen."""
    if rows:
        tx.write("edges/create", rows=rows)


def update(tx: Transaction, rows: Sequence[tuple[str, dict[str, Any], int, int]]) -> None:
    if rows:
        tx.write("edges/update", rows=rows)


def delete(tx: Transaction, elements: Sequence[str]) -> None:
    if elements:
        tx.write("edges/delete", elements=elements)


def _assertion(row: Row) -> Assertion:
    subject, predicate, object, at, confidence, text = row
    return Assertion(subject, predicate, object, at, confidence, msgspec.json.decode(text) if text else {})


def _edge(row: Row) -> StoredEdge:
    return StoredEdge((row[0], row[1], row[2]), row[3], row[4])
