"""Key nodes. Each holds one block under a digest of its key, so none holds text."""

from collections.abc import Mapping, Sequence

from neo4j_er.identity.pool import Block
from neo4j_er.store.transaction import Transaction


def read(tx: Transaction, keys: Sequence[str]) -> dict[str, Block]:
    """The blocks that are not empty."""
    by_id = {tx.ids.key(key): key for key in keys}
    rows = tx.rows("blocks/read", ids=list(by_id)) if keys else ()
    return {by_id[id]: Block(count, entities.split()) for id, count, entities in rows}


def write(tx: Transaction, blocks: Mapping[str, Block]) -> None:
    key_id = tx.ids.key
    filled = [(key_id(key), b.count, " ".join(b.entities)) for key, b in blocks.items() if b.count > 0]
    if filled:
        tx.write("blocks/write", rows=filled)
    if len(filled) < len(blocks):
        tx.write("blocks/delete", ids=[key_id(key) for key, block in blocks.items() if block.count <= 0])


def page(tx: Transaction, after: str, limit: int) -> list[tuple[str, int]]:
    """Ids and counts."""
    return tx.rows("blocks/page", after=after, end=tx.ids.end("k"), limit=limit)


def delete(tx: Transaction, ids: Sequence[str]) -> None:
    tx.write("blocks/delete", ids=ids)
