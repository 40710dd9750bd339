"""`export`: the whole tenant, a page at a time."""

from collections.abc import Iterator
from dataclasses import asdict
from functools import partial
from typing import Any

from neo4j_er.documents import moment_of
from neo4j_er.operations.show import entities_of
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import View
from neo4j_er.projection import EdgeSummary
from neo4j_er.store import edges, entities, sources

_PAGE = 2_000

_Rows = list[dict[str, Any]]


def assignments(tenant: Tenant) -> Iterator[dict[str, Any]]:
    """Mentions that are set aside have no entity, and so no row."""
    after: str | None = None
    while known := tenant.read(partial(_sources_after, after=after)):
        for after, stored in known.items():
            for mention, entity in sorted(stored.entities.items()):
                if entity:
                    yield {"source": after, "mention": mention, "entity": entity}


def graph(tenant: Tenant) -> Iterator[dict[str, Any]]:
    for rows_of in (_entities, _edges):
        after = tenant.ids.prefix("e")
        while ids := tenant.read(partial(_entities_after, after=after)):
            yield from tenant.read(partial(rows_of, ids=ids))
            after = ids[-1]


def _sources_after(view: View, after: str | None) -> dict[str, sources.Known]:
    return sources.known(view.tx, sources.page(view.tx, after, _PAGE)).sources


def _entities_after(view: View, after: str) -> list[str]:
    return entities.page(view.tx, after, _PAGE)


def _entities(view: View, ids: list[str]) -> _Rows:
    return [
        {"kind": "entity", **asdict(entity)}
        for id, entity in entities_of(view, ids).items()
        if id == entity.id
    ]


def _edges(view: View, ids: list[str]) -> _Rows:
    rows = []
    for start, _, end, properties in edges.outgoing(view.tx, ids):
        edge = EdgeSummary.decode(properties["er_summary"])
        rows.append(
            {
                "kind": "edge",
                "subject": start,
                "predicate": properties["er_predicate"],
                "object": end,
                "support": edge.support,
                "confidence": edge.confidence,
                "first_seen": moment_of(edge.first_seen).isoformat(),
                "last_seen": moment_of(edge.last_seen).isoformat(),
                "properties": edge.extras(),
            }
        )
    return rows
