"""Sources, with their mentions and assertions verbatim."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import msgspec

from neo4j_er.documents import Document, Mention, Relation, microseconds, moment_of
from neo4j_er.reading import Reading
from neo4j_er.store import tenants
from neo4j_er.store.mentions import first_holding, reading_of
from neo4j_er.store.transaction import Row, Transaction


class Known(NamedTuple):
    digest: str
    entities: dict[str, str | None]  # by mention id


class Lookup(NamedTuple):
    sources: dict[str, Known]  # those that are stored
    keys: set[str]  # those under which some entity is filed
    state: tenants.State


class Namesakes(NamedTuple):
    """What is stored that bears on adding one mention to a source."""

    mentions: list[
        tuple[Mention, str, str]
    ]  # the source's of that name, with their entities' ids and summaries
    has_id: bool  # whether one of the source's mentions has its id
    cast: tuple[str, ...] | None  # None if the source is not stored
    is_filed: bool  # whether some entity bears the name
    state: tenants.State


class Placed(NamedTuple):
    """Where a stored mention is. One that is set aside has no entity and no reading."""

    id: str
    entity: str | None
    reading: Reading | None
    has_vector: bool


@dataclass(slots=True)
class StoredSource:
    id: str
    digest: str
    observed_at: int
    cast: tuple[str, ...]
    document: Document
    placed: dict[str, Placed]  # by mention id
    set_aside_relations: set[int]


class SourceRow(NamedTuple):
    """What to write for one source. Assertions name their ends by place in `new + set_aside + kept`."""

    source: str
    observed_at: str
    properties: dict[str, Any]
    new: list[tuple[dict[str, Any], str]]  # with the entity's id
    set_aside: list[dict[str, Any]]
    kept: list[dict[str, Any]]
    assertions: list[tuple[int, int, dict[str, Any]]]


def source_properties(document: Document, id: str, digest: str, cast: Sequence[str]) -> dict[str, Any]:
    return {"er_id": id, "url": document.url, "er_digest": digest, "er_cast": cast}


def mention_properties(mention: Mention) -> dict[str, Any]:
    """The verbatim fields that are present. Maps are stored as JSON text."""
    fields = {
        "mention": mention.id,
        "name": mention.name,
        "type": mention.type,
        "description": mention.description,
        "context": mention.context,
        "confidence": mention.confidence,
        "aliases": mention.aliases or None,
        "keys": _json(mention.keys),
        "properties": _json(mention.properties),
    }
    return {name: value for name, value in fields.items() if value is not None}


# Writing these over a kept mention first removes what its source no longer says.
CLEARED = dict.fromkeys([*Mention.model_fields.keys() - {"id"}, "er_borrowed"])


def assertion_properties(relation: Relation, observed_at: int, set_aside: str | None) -> dict[str, Any]:
    fields = {
        "predicate": relation.predicate,
        "confidence": relation.confidence,
        "properties": _json(relation.properties),
        "set_aside": set_aside,
        "er_at": observed_at,
    }
    return {name: value for name, value in fields.items() if value is not None}


def time_text(at: int) -> str:
    """For Cypher's datetime(): the driver packs text much faster than a time."""
    return moment_of(at).isoformat()


def known(tx: Transaction, sources: Collection[str], keys: Collection[str] = ()) -> Lookup:
    by_id = {tx.ids.key(key): key for key in keys}
    tenant, rows, filed = tx.row(
        "sources/known", id=tx.ids.tenant_node, sources=list(sources), keys=list(by_id)
    )
    found = {name: Known(digest, dict(pairs)) for name, digest, pairs in rows}
    return Lookup(found, {by_id[id] for id in filed}, tenants.state_of(tenant))


def read(tx: Transaction, sources: Collection[str]) -> dict[str, StoredSource]:
    found = [_stored(row) for row in tx.rows("sources/read", sources=list(sources))] if sources else []
    return {stored.document.source: stored for stored in found}


def named(tx: Transaction, source: str, mention: Mention, key: str) -> Namesakes:
    """`key` is the block of the mention's name."""
    asked = {"source": source, "name": mention.name, "mention": mention.id, "key": tx.ids.key(key)}
    tenant, is_filed, cast, rows, has_id = tx.row("sources/named", id=tx.ids.tenant_node, **asked)
    found = [(_mention(fields), entity, summary) for fields, entity, summary in rows]
    return Namesakes(
        found, bool(has_id), None if cast is None else tuple(cast), is_filed, tenants.state_of(tenant)
    )


def page(tx: Transaction, after: str | None, limit: int, prefix: str = "") -> list[str]:
    """Names in order, ending early once they hold about `limit` mentions."""
    sizes = tx.rows("sources/page", start=after or prefix, after=after, prefix=prefix, limit=limit)
    return first_holding(sizes, limit)


def write(tx: Transaction, rows: Sequence[SourceRow]) -> None:
    if rows:
        tx.write("sources/write", rows=[tuple(row) for row in rows])


def clear(tx: Transaction, sources: Collection[str]) -> None:
    """Deletes their assertions and the mentions that are set aside."""
    if sources:
        tx.write("sources/clear", sources=list(sources))


def delete(tx: Transaction, sources: Collection[str]) -> int:
    """Gives how many mentions went with them."""
    return int(tx.write("sources/delete", sources=list(sources))[0]) if sources else 0


def _json(values: dict[str, Any]) -> str | None:
    return msgspec.json.encode(values).decode() if values else None


def _mention(fields: dict[str, Any]) -> Mention:
    present = {name: value for name, value in fields.items() if value is not None}
    maps = {name: msgspec.json.decode(present[name]) for name in ("keys", "properties") if name in present}
    return Mention(**present | maps)


def _stored(row: Row) -> StoredSource:
    source, id, digest, observed_at, url, cast, mention_rows, assertion_rows = row
    cast, mentions, placed = tuple(cast), [], {}
    for er_id, fields, entity, text, has_vector in sorted(mention_rows):
        mentions.append(mention := _mention(fields))
        reading = reading_of(text, source, mention.id, mention.context, cast) if text else None
        placed[mention.id] = Placed(er_id, entity, reading, has_vector)
    relations = [
        Relation(subject=a, predicate=p, object=b, confidence=c, properties=msgspec.json.decode(text or "{}"))
        for a, p, b, c, text, _ in assertion_rows
    ]
    document = Document.model_construct(source=source, url=url, mentions=mentions, relations=relations)
    set_aside = {index for index, assertion in enumerate(assertion_rows) if assertion[-1]}
    return StoredSource(id, digest, microseconds(observed_at.to_native()), cast, document, placed, set_aside)
