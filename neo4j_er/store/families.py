"""An entity with the tombstones merged into it, and what users attached to them."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from neo4j_er.store.entities import Node, node_of
from neo4j_er.store.transaction import Transaction


@dataclass(slots=True)
class Relative:
    node: Node
    root: str  # the live entity
    parent: str | None  # the entity that absorbed it, and in which merge; None for the root
    event: str | None
    kept_labels: list[str]  # the user's labels, which a tombstone does not wear
    borrowed: str | None  # JSON: the tombstone that each of the root's user properties and labels came from


def read(tx: Transaction, roots: Collection[str], *, lenders_only: bool = False) -> dict[str, Relative]:
    """`lenders_only` leaves out the tombstones that lend their root nothing and are no parent of another."""
    rows = tx.rows("families/read", ids=list(roots), lendersOnly=lenders_only) if roots else ()
    return {row[0]: Relative(node_of(row), row[8], row[9], row[10], row[11] or [], row[12]) for row in rows}


def read_locked(tx: Transaction, roots: Collection[str]) -> dict[str, Relative]:
    """For moving what is on them: no user can change that between this read and the commit."""
    if roots:
        tx.row("families/lock", ids=list(roots))
    return read(tx, roots)


def absorbed_in(tx: Transaction, event: str) -> str | None:
    """The tombstone that undoing a merge would revive."""
    return next(iter(tx.rows("families/absorbed_in", event=event)), None)


def point(tx: Transaction, rows: Sequence[tuple[str, str | None]]) -> None:
    """Each row is a node's element id and that of the entity that it now leads to, if any."""
    if rows:
        tx.write("families/point", rows=rows)


def move_user_edges(
    tx: Transaction, holders: Collection[str], roots: Mapping[str, str], ends: Collection[Sequence[str]]
) -> None:
    """Moves each end of the holders' edges to the entity that its original id leads to, by element id."""
    tx.write("families/move_user_edges", holders=list(holders), roots=dict(roots), ends=list(ends))


def strip(tx: Transaction, elements: Collection[str]) -> None:
    """Leaves only a tombstone that says that it was forgotten."""
    if elements:
        tx.write("families/strip", elements=list(elements))


def erase(tx: Transaction, roots: Collection[str], limit: int) -> tuple[int, int]:
    """Leaves no tombstone, and gives how many entities and mentions went. `limit` is of one's mentions."""
    entities, mentions = tx.write("families/erase", ids=list(roots), limit=limit)
    return entities, mentions
