"""The nodes of a graph that another library wrote, which is called its host."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import msgspec
from neo4j.exceptions import ConstraintError

from neo4j_er.errors import Conflict
from neo4j_er.results import Change
from neo4j_er.store.mentions import reading_of
from neo4j_er.store.sources import Placed
from neo4j_er.store.transaction import Transaction

SOURCE_PREFIX = "er:adopted/"

Shape = Mapping[str, Any]  # a profile, as the queries' parameters


class Origin(msgspec.Struct, omit_defaults=True):
    """What an adopted node remembers of its host."""

    was_entity: bool = False  # whether the label Entity is the host's own
    constrained: tuple[str, ...] = ()  # its labels that the host has constraints on
    ends: tuple[str, str, str] | None = None  # its key, and where an edge repeats its start's and its end's

    def encode(self) -> str:
        return msgspec.json.encode(self).decode()


decode_origin = msgspec.json.Decoder(Origin).decode


class Sighting(NamedTuple):
    element: str
    group: Any
    chunk: str | None
    degree: int


class Neighbour(NamedTuple):
    predicate: str
    outgoing: bool
    element: str
    name: str
    labels: list[str]
    type: str | None


class HostNode(NamedTuple):
    element: str
    labels: list[str]
    properties: dict[str, Any]
    chunks: list[str]
    neighbours: list[Neighbour]


class Chunk(NamedTuple):
    text: str
    properties: dict[str, Any]
    names: list[str]


def is_adopted(source: str) -> bool:
    return source.startswith(SOURCE_PREFIX)


def scan(tx: Transaction, shape: Shape) -> list[Sighting]:
    return [Sighting(*row) for row in tx.stream("hosts/scan", **shape)]


def nodes(tx: Transaction, shape: Shape, elements: Collection[str]) -> dict[str, HostNode]:
    return {
        element: HostNode(element, labels, dict(pairs), chunks, [Neighbour(*row) for row in around])
        for element, labels, pairs, chunks, around in tx.rows("hosts/nodes", elements=list(elements), **shape)
    }


def chunks(tx: Transaction, shape: Shape, elements: Collection[str]) -> dict[str, Chunk]:
    rows = tx.rows("hosts/chunks", elements=list(elements), **shape) if elements else ()
    return {element: Chunk(text or "", dict(pairs), names) for element, text, pairs, names in rows}


def entities(tx: Transaction, elements: Collection[str]) -> dict[str, str]:
    return dict(tx.rows("hosts/entities", elements=list(elements)))


def constrained(tx: Transaction) -> set[str]:
    return set(tx.rows("hosts/constrained"))


def claim(tx: Transaction, shape: Shape, names: Mapping[str, str]) -> set[str]:
    """Of these nodes, by element id, those that are still free and have that name. They stay locked."""
    return set(tx.rows("hosts/claim", rows=list(names.items()), **shape))


def pad(tx: Transaction, sources: Sequence[str], property: str | None) -> None:
    if property:
        tx.write("hosts/pad", sources=sources, property=property)


@contextmanager
def unveiled(tx: Transaction, nodes: Mapping[str, dict[str, Any]], property: str | None) -> Iterator[None]:
    """Within, these nodes have no padding, in the database and in their properties, given by element id.

    A host that walks every edge reaches tombstones, so outside they show our id in place of their key.
    """
    if not property:
        yield
        return
    for element, own in tx.write("hosts/unveil", elements=list(nodes), property=property)[0]:
        nodes[element].pop(property, None)
        nodes[element].update({} if own is None else {property: own})
    yield
    tx.write("hosts/veil", elements=list(nodes), property=property)


def members(tx: Transaction, sources: Sequence[str]) -> dict[str, str]:
    return dict(tx.rows("hosts/members", sources=sources))


def predicates(tx: Transaction, pairs: Collection[tuple[str, str]]) -> list[tuple[str, str, str]]:
    return tx.rows("hosts/predicates", pairs=list(pairs)) if pairs else []


def stand_in(tx: Transaction, passing: Mapping[str, str]) -> dict[str, str]:
    """Takes the passing id of each node, by element id. Gives each stand-in's element id, by its id."""
    return dict(tx.write("hosts/stand_in", rows=list(passing.items()))[0])


def readdress(tx: Transaction, roots: Mapping[str, str], passing: Mapping[str, str]) -> None:
    """`roots` are ids by element id, and `passing` the passing ids by the old ones."""
    tx.write("hosts/readdress", rows=list(roots.items()), passing=dict(passing))


def strip(tx: Transaction, labels: Mapping[str, list[str]]) -> None:
    tx.write("hosts/strip", rows=list(labels.items()))


def delete(tx: Transaction, elements: Collection[str]) -> None:
    tx.write("hosts/delete", elements=list(elements))


def tenants(tx: Transaction, prefix: str) -> list[str]:
    return tx.rows("hosts/tenants", prefix=prefix)


def by_entity(
    tx: Transaction, sources: Sequence[str], prefix: str, limit: int
) -> tuple[list[Placed], list[Change]]:
    """The mentions, and the merges of those whose nodes are tombstones."""
    rows = tx.rows("hosts/by_entity", sources=sources, prefix=prefix, limit=limit)
    placed = [
        Placed(id, entity, reading_of(text, source, mention, None, ()), False)
        for id, entity, text, source, mention, _ in rows
    ]
    return placed, [Change(**row[-1]) for row in rows if row[-1]]


def spent(tx: Transaction, sources: Collection[str]) -> list[str]:
    return tx.rows("hosts/spent", sources=list(sources))


def purge(tx: Transaction, entities: Collection[str]) -> list[str]:
    """Gives the ids that are gone."""
    return list(tx.write("hosts/purge", ids=list(entities))[0])


@contextmanager
def returning() -> Iterator[None]:
    """Explains the refusal of a node that comes back after the host has written its key again."""
    try:
        yield
    except ConstraintError as error:
        raise Conflict(
            "A merged-away node cannot come back, as the host has since written another with its key. "
            f"Rename or delete that one, and run this again to finish. {error.message}"
        ) from error
