"""Faults in the graph's structure. Each row is an invariant, an id and the problem."""

from collections.abc import Collection

from neo4j_er.store.transaction import Transaction

Fault = tuple[int, str, str]


def of_entities(tx: Transaction, ids: Collection[str]) -> list[Fault]:
    return tx.rows("integrity/of_entities", ids=list(ids))


def of_sources(tx: Transaction, sources: Collection[str]) -> list[Fault]:
    return tx.rows("integrity/of_sources", sources=list(sources))


def of_tenant(tx: Transaction) -> list[Fault]:
    return tx.rows("integrity/of_tenant", e=tx.ids.prefix("e"), m=tx.ids.prefix("m"))
