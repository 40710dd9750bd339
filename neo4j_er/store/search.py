"""Candidates by vector. Each function gives, for each query, entity ids with the nearest first."""

from collections.abc import Sequence

from neo4j_er.store.transaction import Transaction

Packed = bytes | list[int]

HUB_DEGREE = 64
# Comparing this many vectors costs about as much as one look-up in the index.
_SCAN_PER_QUERY = 2_000
_MOST_FETCHED = 1_000


def neighbourhood(
    tx: Transaction, index: str, groups: Sequence[tuple[list[str], list[Packed]]], limit: int, cosine: float
) -> list[list[str]]:
    """Each group is a document's resolved entities, and the vectors of its other mentions."""
    if not groups:
        return []
    return tx.rows(
        "search/neighbourhood",
        groups=groups,
        property=index,
        limit=limit,
        least=_score(cosine),
        hub=HUB_DEGREE,
    )


def nearest(
    tx: Transaction, index: str, vectors: Sequence[Packed], entities: int, limit: int, cosine: float
) -> list[list[str]]:
    """Scans a small tenant, and asks the index for a large one, whose size is `entities`.

    The index holds all tenants and cannot filter on every version, so it is asked for more than is wanted.
    Where other tenants still crowd this one out, the scan answers.
    """
    if not vectors:
        return []
    common = {"limit": limit, "least": _score(cosine)}
    found: list[list[str] | None] = [None] * len(vectors)
    if entities > _SCAN_PER_QUERY:
        found = tx.rows(
            "search/index", vectors=vectors, index=index, entities=entities, most=_MOST_FETCHED, **common
        )
    crowded = [vector for vector, ids in zip(vectors, found, strict=True) if ids is None]
    scanned = iter(tx.rows("search/scan", vectors=crowded, property=index, **common) if crowded else ())
    return [next(scanned) if ids is None else ids for ids in found]


def _score(cosine: float) -> float:
    return (1 + cosine) / 2
