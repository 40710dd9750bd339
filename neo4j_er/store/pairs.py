"""Our SAME_AS edges. A status that a reviewer set is never overwritten here."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from neo4j_er.store.transaction import Transaction


class StoredPair(NamedTuple):
    start: str
    end: str
    element: str
    status: str
    confidence: float
    evidence: str | None
    verdict: str | None  # set on a rejected edge that derives from one

    @property
    def is_answer(self) -> bool:
        """Whether a reviewer set its status, and no verdict has been made of that yet."""
        return self.status == "accepted" or (self.status == "rejected" and not self.verdict)


def touching(tx: Transaction, entities: Collection[str]) -> list[StoredPair]:
    return [StoredPair(*row) for row in tx.rows("pairs/touching", ids=list(entities))] if entities else []


def between(tx: Transaction, pair: tuple[str, str]) -> list[StoredPair]:
    """Either way round. They are looked for at the second, so give the newer entity there."""
    return [found for found in touching(tx, pair[1:]) if {found.start, found.end} == set(pair)]


def page(tx: Transaction, about: str | None, type: str | None, offset: int, limit: int) -> list[StoredPair]:
    query = "pairs/page" if about is None else "pairs/page_about"
    return [StoredPair(*row) for row in tx.rows(query, id=about, type=type, offset=offset, limit=limit)]


def page_by_edges(
    tx: Transaction, about: str | None, type: str | None, offset: int, limit: int
) -> list[StoredPair]:
    rows = tx.rows("pairs/page_by_edges", id=about, type=type, offset=offset, limit=limit)
    return [StoredPair(*row) for row in rows]


def answered(tx: Transaction, limit: int) -> list[tuple[StoredPair, str | None, str | None]]:
    """Edges whose status a reviewer set, each with its `actor` and `note`."""
    return [(StoredPair(*row[:-2]), row[-2], row[-1]) for row in tx.rows("pairs/answered", limit=limit)]


def create(tx: Transaction, rows: Sequence[tuple[str, str, dict[str, Any]]]) -> None:
    if rows:
        tx.write("pairs/create", rows=rows)


def update(tx: Transaction, rows: Sequence[tuple[str, dict[str, Any]]]) -> None:
    """Sets properties on those of the edges that are still pending."""
    if rows:
        tx.write("pairs/update", rows=rows)


def delete(tx: Transaction, found: Collection[StoredPair]) -> None:
    """Deletes those whose status is still as it was read."""
    if found:
        tx.write("pairs/delete", rows=[(pair.element, pair.status) for pair in found])
