"""Keeps derived edges equal to what the assertions say, around what users put on them."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from neo4j_er.operations import shelving
from neo4j_er.operations.engine import Engine
from neo4j_er.operations.workspace import Edit, View
from neo4j_er.projection import EdgeSummary, edges_of
from neo4j_er.store import edges
from neo4j_er.store.edges import Assertion, StoredEdge, Triple


def folded(engine: Engine, assertions: Iterable[Assertion]) -> dict[Triple, EdgeSummary]:
    found: dict[Triple, EdgeSummary] = {}
    for subject, predicate, object, at, confidence, properties in assertions:
        for triple in edges_of(subject, predicate, object, engine.config):
            edge = EdgeSummary.of(at, confidence, properties and engine.cleaner.properties(properties))
            if triple in found:
                found[triple].absorb(edge)
            else:
                found[triple] = edge
    return found


def properties_of(view: View, predicate: str, edge: EdgeSummary) -> dict[str, Any]:
    """All but the two times."""
    properties = edge.extras() | {
        "support": edge.support,
        "confidence": edge.confidence,
        "weight": edge.confidence,
        "er_predicate": predicate,
        "er_summary": edge.encode(),
    }
    if view.relationship_type(predicate) == "RELATED_TO":
        properties["predicate"] = predicate
    return properties


def add(edit: Edit, assertions: Iterable[Assertion], new: Collection[str] = ()) -> None:
    """Folds assertions into the edges. Entities that are `new` have none yet."""
    wanted = folded(edit.engine, assertions)
    found, with_shelves = edges.between(
        edit.tx, {(a, b) for a, _, b in wanted if a not in new and b not in new}
    )
    stored = [edge for edge in found if edge.triple in wanted]
    for edge in stored:
        wanted[edge.triple].absorb(EdgeSummary.decode(edge.summary))
    _write(edit, wanted, stored)
    shelving.restore(edit, with_shelves)


def recompute(edit: Edit, entities: Collection[str], afresh: bool = False) -> None:
    wanted = folded(edit.engine, edges.assertions(edit.tx, entities))
    changed, unwanted, seen = [], [], set()
    for edge in edges.touching(edit.tx, entities):
        if edge.triple in seen or edge.triple not in wanted:
            unwanted.append(edge)
        elif afresh or wanted[edge.triple].encode() != edge.summary:
            changed.append(edge)
        else:
            del wanted[edge.triple]
        seen.add(edge.triple)
    shelving.discard(edit, unwanted)
    _write(edit, wanted, changed)
    shelving.restore(edit, entities)


def _write(edit: Edit, wanted: Mapping[Triple, EdgeSummary], stored: Collection[StoredEdge]) -> None:
    updates = []
    for before in stored:
        edge = wanted[before.triple]
        changes = dict.fromkeys(before.properties) | properties_of(edit, before.triple[1], edge)
        if (users := shelving.homes_of(before)) or before.homes:
            changes = {name: value for name, value in changes.items() if name not in users}
            changes |= shelving.noting(users)
        updates.append((before.element, changes, edge.first_seen, edge.last_seen))
    edges.update(edit.tx, updates)
    present = {edge.triple for edge in stored}
    rows = [
        (a, edit.relationship_type(p), b, properties_of(edit, p, edge), edge.first_seen, edge.last_seen)
        for (a, p, b), edge in wanted.items()
        if (a, p, b) not in present
    ]
    edges.create(edit.tx, rows)
