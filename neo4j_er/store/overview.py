"""Reads across a whole tenant, for people who browse it. Entities come as their id and summary."""

import msgspec
import regex

from neo4j_er.ids import time_of
from neo4j_er.results import Join, PastRun
from neo4j_er.store.records import Record
from neo4j_er.store.transaction import Transaction

# Far below Lucene's limit on clauses, and more than it takes to single a name out.
_MOST_WORDS = 12
_LONGEST_WORD = 60


def named(tx: Transaction, text: str, limit: int) -> list[tuple[str, str]]:
    """Only runs of letters and digits reach Lucene, so no text is read as its syntax."""
    words = [word[:_LONGEST_WORD] for word in regex.findall(r"\w+", text)[:_MOST_WORDS]]
    # The phrase finds scripts that are indexed a character at a time, which no wildcard spans.
    query = " AND ".join(f'("{word}" OR *{word}*)' for word in words)
    return tx.rows("overview/named", words=query, text=text.strip(), limit=limit) if words else []


def largest(tx: Transaction, limit: int) -> list[tuple[str, str]]:
    return tx.rows("overview/largest", limit=limit)


def types(tx: Transaction, limit: int) -> dict[str, int]:
    return dict(tx.rows("overview/types", limit=limit))


def weakest_joins(tx: Transaction, limit: int) -> list[Join]:
    return [Join(**row) for row in tx.rows("overview/weakest_joins", prefix=tx.ids.prefix("m"), limit=limit)]


def runs(tx: Transaction, limit: int) -> list[PastRun]:
    rows = tx.rows("overview/runs", prefix=tx.ids.prefix("d"), limit=limit)
    return [PastRun(at=time_of(row["id"]), **row) for row in rows]


def verdicts(tx: Transaction, actor: str | None, limit: int) -> list[Record]:
    rows = tx.rows("overview/verdicts", prefix=tx.ids.prefix("r"), actor=actor, limit=limit)
    return msgspec.convert(rows, list[Record])
