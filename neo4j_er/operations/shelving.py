"""Keeps what users set on derived edges while those are deleted and made again.

The properties of an edge that goes wait on a shelved edge between the same entities. Merges and splits
move that as they do a user's own edge, and it hands them on once a derived edge is there to take them.
"""

from collections.abc import Collection, Iterator, Mapping
from itertools import product
from typing import Any

import msgspec

from neo4j_er.operations.workspace import Edit
from neo4j_er.projection import EdgeSummary, edges_of
from neo4j_er.store import edges
from neo4j_er.store.edges import Ends, ShelvedEdge, StoredEdge, Triple

_decode = msgspec.json.Decoder(dict[str, Ends]).decode


def homes_of(edge: StoredEdge) -> dict[str, Ends]:
    """The names of the user's properties, each with the ids that the edge joined when it was set."""
    if not edge.properties:
        return {}
    start, predicate, end = edge.triple
    ours = EdgeSummary.decode(edge.summary).extras() | {"predicate": predicate}
    noted = _decode(edge.homes) if edge.homes else {}
    return {
        name: noted.get(name, (start, end))
        for name, value in edge.properties.items()
        if name in noted or ours.get(name) != value
    }


def noting(homes: Mapping[str, Ends]) -> dict[str, Any]:
    """The bookkeeping by which a value stays the user's, even once a source says the same."""
    return {"er_homes": msgspec.json.encode(homes, order="sorted").decode() if homes else None}


def discard(edit: Edit, gone: Collection[StoredEdge]) -> None:
    """Deletes derived edges, and shelves what users set on them."""
    shelves: dict[tuple[Triple, Ends], dict[str, Any]] = {}
    for edge in gone:
        for name, home in homes_of(edge).items():
            shelves.setdefault((edge.triple, home), {})[name] = edge.properties[name]
    edges.delete(edit.tx, [edge.element for edge in gone])
    edges.shelve(edit.tx, [(triple, home, values) for (triple, home), values in shelves.items()])


def restore(edit: Edit, entities: Collection[str], other_half: Mapping[str, str] | None = None) -> None:
    """Puts shelved values on these entities' derived edges. Of two that clash, the one at home wins.

    After a split, an edge that only the `other_half` has takes the place of one that is gone.
    """
    shelved = sorted(edges.shelved(edit.tx, entities), key=lambda s: (s.home != s.triple[::2], s.home))
    heirs = {shelf.element: list(_heirs(edit, shelf, other_half or {})) for shelf in shelved}
    ends = {triple[::2] for found in heirs.values() for triple, _ in found}
    derived = {edge.triple: edge for edge in edges.between(edit.tx, ends)[0]}
    homes = {triple: homes_of(edge) for triple, edge in derived.items()}
    emptied, leaving, arriving = [], [], []
    for shelf in shelved:
        if heir := next((heir for heir in heirs[shelf.element] if heir[0] in derived), None):
            triple, home = heir
            moved = {name: value for name, value in shelf.properties.items() if name not in homes[triple]}
            homes[triple] |= dict.fromkeys(moved, home)
            arriving.append((derived[triple].element, moved | noting(homes[triple])))
            if len(moved) == len(shelf.properties):
                emptied.append(shelf.element)
            else:
                leaving.append((shelf.element, dict.fromkeys(moved)))
    edges.delete(edit.tx, emptied)
    edges.set_properties(edit.tx, leaving + arriving)


def drop_unasserted(edit: Edit, entities: Collection[str]) -> None:
    """For `forget`: a shelved edge with no derived one beside it still tells of a relation."""
    among = [s for s in edges.shelved(edit.tx, entities) if all(id in entities for id in s.triple[::2])]
    heirs = {shelf.element: [triple for triple, _ in _heirs(edit, shelf, {})] for shelf in among}
    ends = {triple[::2] for found in heirs.values() for triple in found}
    derived = {edge.triple for edge in edges.between(edit.tx, ends)[0]}
    edges.delete(edit.tx, [element for element, found in heirs.items() if derived.isdisjoint(found)])


def _heirs(edit: Edit, shelf: ShelvedEdge, other_half: Mapping[str, str]) -> Iterator[tuple[Triple, Ends]]:
    """The edges that could take its values, the best first, each with the home that they would have there."""
    start, predicate, end = shelf.triple
    sides = (
        [(id, home), *([(other_half[id],) * 2] if id in other_half else [])]
        for id, home in zip((start, end), shelf.home, strict=True)
    )
    for (a, a_home), (b, b_home) in product(*sides):
        # A merge may turn a symmetric edge round, and `rebuild` may give its predicate a synonym.
        for triple in ((a, predicate, b), *edges_of(a, predicate, b, edit.engine.config)):
            yield triple, (a_home, b_home) if triple[0] == a else (b_home, a_home)
