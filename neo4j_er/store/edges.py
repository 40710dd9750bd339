"""Derived edges, the assertions behind them, and the shelved edges that hold what users set on them."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import msgspec

from neo4j_er.store.transaction import Row, Transaction

Triple = tuple[str, str, str]  # start entity, folded predicate, end entity
Ends = tuple[str, str]

_FIXED = ["support", "confidence", "weight", "first_seen", "last_seen"]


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
    homes: str | None  # JSON: the ends that each of a user's properties was set between
    properties: dict[str, Any]  # without the fixed ones and the bookkeeping


class ShelvedEdge(NamedTuple):
    triple: Triple
    element: str
    home: Ends
    properties: dict[str, Any]


def assertions(tx: Transaction, entities: Collection[str]) -> list[Assertion]:
    """Those that touch these entities, each once, unless set aside."""
    return [_assertion(row) for row in tx.rows("edges/assertions", ids=list(entities))] if entities else []


def touching(tx: Transaction, entities: Collection[str]) -> list[StoredEdge]:
    rows = tx.rows("edges/touching", ids=list(entities), fixed=_FIXED) if entities else ()
    return [_edge(row) for row in rows]


def between(tx: Transaction, pairs: Collection[Ends]) -> tuple[list[StoredEdge], set[str]]:
    """Those from the first of each pair to the second, and the firsts that also have a shelved edge there."""
    rows = tx.rows("edges/between", pairs=list(pairs), fixed=_FIXED) if pairs else ()
    return [_edge(row) for row in rows if row[1]], {row[0] for row in rows if not row[1]}


def shelved(tx: Transaction, entities: Collection[str]) -> list[ShelvedEdge]:
    rows = tx.rows("edges/shelved", ids=list(entities)) if entities else ()
    return [ShelvedEdge((r[0], r[1], r[2]), r[3], (r[4], r[5]), dict(r[6])) for r in rows]


def predicates(tx: Transaction, pairs: Collection[Ends]) -> dict[Ends, list[str]]:
    """The predicates between each pair that has any, either way. A pair has its smaller id first."""
    found: dict[Ends, list[str]] = {}
    for (a, predicate, b), *_ in between(tx, [*pairs, *((b, a) for a, b in pairs)])[0]:
        found.setdefault((min(a, b), max(a, b)), []).append(predicate)
    return found


def outgoing(tx: Transaction, entities: Collection[str]) -> list[tuple[str, str, str, dict[str, Any]]]:
    """Start, relationship type, end and all properties, the two times in microseconds."""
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


def set_properties(tx: Transaction, rows: Sequence[tuple[str, dict[str, Any]]]) -> None:
    if rows:
        tx.write("edges/set", rows=rows)


def shelve(tx: Transaction, shelves: Sequence[tuple[Triple, Ends, dict[str, Any]]]) -> None:
    rows = [
        (start, end, values | {"er_shelved": predicate, "er_start": home[0], "er_end": home[1]})
        for (start, predicate, end), home, values in shelves
    ]
    if rows:
        tx.write("edges/shelve", rows=rows)


def delete(tx: Transaction, elements: Sequence[str]) -> None:
    if elements:
        tx.write("edges/delete", elements=elements)


def _assertion(row: Row) -> Assertion:
    subject, predicate, object, at, confidence, text = row
    return Assertion(subject, predicate, object, at, confidence, msgspec.json.decode(text) if text else {})


def _edge(row: Row) -> StoredEdge:
    return StoredEdge((row[0], row[1], row[2]), row[3], row[4], row[5], dict(row[6]))
