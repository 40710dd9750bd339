"""Audit records: merges, verdicts and the other events. Beside an actor and a note, they hold no text."""

from collections.abc import Collection, Sequence
from typing import Any, Literal

import msgspec

from neo4j_er.ids import time_of
from neo4j_er.store.transaction import Transaction

Kind = Literal["merge", "split", "same", "different", "revoke", "withdraw", "forget"]

_RENAMED = {name: f"er_{name}" for name in ("id", "left", "right", "anchors", "mentions")}


class Record(msgspec.Struct, kw_only=True, rename=_RENAMED):
    """`left` and `right` are a merge's survivor and absorbed entity, a split's old and new entity,
    or the entities that hold a verdict's anchors now.
    """

    id: str
    kind: Kind
    left: str
    right: str | None = None
    actor: str | None = None
    note: str | None = None
    score: float | None = None
    evidence: str | None = None
    algorithm: str | None = None
    run: str | None = None
    undone: bool = False  # or revoked
    event: str | None = None  # the merge or split that a verdict came with
    anchors: list[str] | None = None  # a verdict's mention on each side
    mentions: list[str] | None = None  # those that a split could not place, and its verdict leaves free

    @property
    def is_verdict(self) -> bool:
        return self.kind in ("same", "different")


def read(tx: Transaction, ids: Collection[str]) -> list[Record]:
    return _records(tx.rows("records/read", ids=list(ids))) if ids else []


def touching(tx: Transaction, entities: Collection[str], kinds: Sequence[Kind] | None = None) -> list[Record]:
    return _records(tx.rows("records/touching", ids=list(entities), kinds=kinds)) if entities else []


def verdicts(tx: Transaction, entities: Collection[str]) -> list[Record]:
    """Those in force."""
    return [record for record in touching(tx, entities, ("same", "different")) if not record.undone]


def noted(tx: Transaction) -> list[Record]:
    return _records(tx.rows("records/noted", prefix=tx.ids.prefix("r")))


def of_run(tx: Transaction, run: str) -> list[Record]:
    return _records(tx.rows("records/of_run", run=run))


def page(tx: Transaction, after: str, limit: int) -> list[Record]:
    return _records(tx.rows("records/page", after=after, end=tx.ids.end("r"), limit=limit))


def save(tx: Transaction, records: Collection[Record]) -> None:
    if records:
        tx.write("records/save", rows=[_row(record) for record in records])


def delete(tx: Transaction, records: Collection[Record]) -> None:
    if records:
        tx.write("records/delete", ids=[record.id for record in records])


def _row(record: Record) -> tuple[dict[str, Any], list[str], str]:
    properties, labels = msgspec.to_builtins(record), []
    if record.kind == "merge":
        properties, labels = properties | {"survivor": record.left, "absorbed": record.right}, ["MergeEvent"]
    elif record.is_verdict:
        properties, labels = properties | {"same": record.kind == "same"}, ["Verdict"]
    return properties, labels, time_of(record.id).isoformat()


def _records(rows: list[dict[str, Any]]) -> list[Record]:
    return sorted(msgspec.convert(rows, list[Record]), key=lambda record: record.id)
