"""Mentions as members of entities."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import msgspec

from neo4j_er.reading import Reading
from neo4j_er.results import Snippet
from neo4j_er.store.transaction import Row, Transaction

_decode = msgspec.json.Decoder(Reading).decode


@dataclass(slots=True)
class StoredMention:
    id: str
    home: str  # the entity that it was placed in, which merges leave as it is
    reading: Reading
    vector: bytes | None


def reading_of(text: str, source: str, mention: str, context: str | None, cast: tuple[str, ...]) -> Reading:
    reading = _decode(text)
    reading.source, reading.mention, reading.context, reading.cast = source, mention, context, cast
    return reading


def reading_properties(tx: Transaction, reading: Reading) -> dict[str, Any]:
    """A reading, less what its mention and source hold already."""
    rest = msgspec.structs.replace(reading, source="", mention="", context=None, cast=_NO_CAST)
    properties = {"er_reading": msgspec.json.encode(rest).decode(), "canonical_name": reading.name}
    if reading.canonical_name:
        properties |= {
            "canonical_name": reading.canonical_name,
            "er_borrowed": _loan(tx, reading.canonical_name),
        }
    return properties


_NO_CAST = Reading(name="").cast


def _loan(tx: Transaction, name: str) -> str:
    """Indexed on mentions whose canonical name another gave, so that forgetting that one finds them."""
    return tx.ids.key(name.casefold())


def of_entities(tx: Transaction, entities: Collection[str]) -> dict[str, list[StoredMention]]:
    """Every mention of each live entity, oldest first."""
    found: dict[str, list[StoredMention]] = {}
    for (rows,) in tx.stream("mentions/of_entities", ids=list(entities)) if entities else ():
        for row in rows:
            members = found.setdefault(row[0], [])
            if member := _stored(row):
                members.append(member)
    return {entity: sorted(members, key=attrgetter("id")) for entity, members in found.items()}


def counts(tx: Transaction, entities: Collection[str]) -> dict[str, int]:
    return dict(tx.rows("mentions/counts", ids=list(entities))) if entities else {}


def holding(tx: Transaction, entities: Sequence[str], limit: int) -> list[str]:
    """The first of these entities, ending early once they hold about `limit` mentions."""
    sizes = counts(tx, entities)
    return first_holding(((id, sizes.get(id, 0)) for id in entities), limit)


def borrowers(tx: Transaction, names: Collection[str]) -> list[tuple[str, str, Reading]]:
    """The id, entity and reading of each mention that took one of these as its canonical name."""
    rows = tx.rows("mentions/borrowers", loans=list({_loan(tx, name) for name in names})) if names else ()
    return [(id, entity, _decode(text)) for id, entity, text in rows]


def snippets(tx: Transaction, entities: Collection[str], limit: int) -> dict[str, list[Snippet]]:
    rows = tx.rows("mentions/snippets", ids=list(entities), limit=limit) if entities else ()
    return {
        entity: [Snippet(**fields | {"observed_at": fields["observed_at"].to_native()}) for fields in found]
        for entity, found in rows
    }


def founders(tx: Transaction, homes: Sequence[tuple[str, str]]) -> list[str]:
    """For each live entity and id in its family: the oldest mention placed under that id, else its oldest."""
    return tx.rows("mentions/founders", rows=homes) if homes else []


def placement(
    tx: Transaction, id: str | None = None, source: str | None = None, mention: str | None = None
) -> Row:
    """Where a mention, given by its id or by its source and its id there, is and why. None if unknown."""
    return tx.row("mentions/placement", id=id, source=source, mention=mention)


def holders(tx: Transaction, ids: Collection[str]) -> dict[str, str]:
    """The entity of each mention."""
    return dict(tx.rows("mentions/holders", ids=list(ids))) if ids else {}


def sources_of(tx: Transaction, entity: str, limit: int) -> list[str]:
    """Some that mention the entity, ending early once they hold about `limit` mentions."""
    return first_holding(tx.rows("mentions/sources_of", id=entity, limit=limit), limit)


def joins(tx: Transaction, entity: str | None, after: str, limit: int) -> list[dict[str, Any]]:
    if entity is None:
        return tx.rows("mentions/joins", after=after, end=tx.ids.end("m"), limit=limit)
    return tx.rows("mentions/joins_of", id=entity, after=after, limit=limit)


def update(tx: Transaction, rows: Sequence[dict[str, Any]]) -> None:
    """Each row holds an `er_id` and the properties to set."""
    if rows:
        tx.write("mentions/update", rows=rows)


def move(tx: Transaction, rows: Sequence[tuple[str, list[tuple[str, str]]]]) -> None:
    """Each row is an entity, and the mentions that go to it with their homes."""
    if rows:
        tx.write("mentions/move", rows=rows)


def delete(tx: Transaction, ids: Collection[str]) -> None:
    if ids:
        tx.write("mentions/delete", ids=list(ids))


def first_holding(sizes: Iterable[tuple[str, int]], limit: int) -> list[str]:
    """The names up to the one at which the sizes reach the limit."""
    names = []
    for name, size in sizes:
        names.append(name)
        if (limit := limit - size) <= 0:
            break
    return names


def _stored(row: Row) -> StoredMention | None:
    """None for a node that is not a mention of ours."""
    entity, id, home, text, source, mention, context, cast, vector = row
    if text is None or cast is None:
        return None
    return StoredMention(id, home or entity, reading_of(text, source, mention, context, tuple(cast)), vector)
