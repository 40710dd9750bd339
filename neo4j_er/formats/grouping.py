"""Rows gathered by source across a whole file, on disk, so that memory holds one source at a time."""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import groupby
from typing import NamedTuple

from neo4j_er.documents import MAX_DOCUMENT_BYTES, Document
from neo4j_er.errors import InputError, quoted
from neo4j_er.formats.graph import Graph, digest_of, document_of

_CREATE = "CREATE TABLE parts (n INTEGER PRIMARY KEY, source TEXT, digest TEXT, place TEXT, graph TEXT)"
_ADD = "INSERT INTO parts (source, digest, place, graph) VALUES (?, ?, ?, ?)"
_BY_SOURCE = """
    SELECT source, place, graph
    FROM (SELECT n, min(n) OVER (PARTITION BY source) AS first FROM parts WHERE source IS NOT NULL) AS ordered
    JOIN parts USING (n) ORDER BY first, ordered.n"""
_SOURCELESS = """
    SELECT digest, repeat, place, graph
    FROM (SELECT n, row_number() OVER (PARTITION BY digest ORDER BY n) AS repeat
          FROM parts WHERE source IS NULL)
    JOIN parts USING (n) ORDER BY n"""


class Part(NamedTuple):
    """Some of what a source says. With a problem, the graph holds at most the source."""

    where: str
    graph: Graph
    problem: str | None = None


def grouped(
    found: Iterable[Document | InputError | Part], name: str, label: str | None
) -> Iterator[Document | InputError]:
    """Documents and errors pass at once. Parts wait for the end, and a bad one holds back its whole source.

    A part without a source becomes one, named by `label` or else the file's content, and by its own.
    """
    try:
        # An empty name makes a temporary database, which spills to disk and is gone when it closes.
        with closing(sqlite3.connect("", check_same_thread=False)) as database:
            spool = _Spool(database)
            for item in found:
                if not isinstance(item, Part):
                    yield item
                elif problem := spool.add(item):
                    yield InputError(problem)
            yield from spool.with_sources()
            yield from spool.without_sources(name, label)
    except sqlite3.OperationalError as error:
        raise InputError(f"{name}: its rows cannot be gathered in the temporary folder: {error}") from None


class _Spool:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database
        self._spoiled: set[str | None] = set()
        self._sourceless, self._content = 0, 0
        database.execute(_CREATE)

    def add(self, part: Part) -> str | None:
        """Gives the part's problem, if it has one."""
        source = None if part.graph.get("source") in (None, "") else str(part.graph["source"])
        if problem := part.problem or _problem(part):
            self._spoiled.add(source)
            return problem
        graph = json.dumps(part.graph, sort_keys=True)
        digest = digest_of(graph)
        if source is None:
            self._sourceless += 1
            self._content += int(digest, 16)  # A sum, so that sorting the rows does not make another file.
        self._database.execute(_ADD, (source, digest, part.where, graph))
        return None

    def with_sources(self) -> Iterator[Document | InputError]:
        for source, rows in groupby(self._database.execute(_BY_SOURCE), lambda row: row[0]):
            if source in self._spoiled:
                yield InputError(
                    f"source {quoted(source)}: is left out whole, as one of its rows was refused"
                )
            else:
                yield _document(source, (row[1:] for row in rows))

    def without_sources(self, name: str, label: str | None) -> Iterator[Document | InputError]:
        if self._sourceless and None in self._spoiled and not label:
            # Once corrected, the file has other content, and what was stored of it now would double.
            yield InputError(f"{name}: all that has no source is left out, until the file is corrected")
            return
        label = label or f"file-{digest_of(str(self._content))[:12]}"
        for digest, repeat, where, graph in self._database.execute(_SOURCELESS):
            yield _document(f"{label}/{digest}" + (f"-{repeat}" if repeat > 1 else ""), [(where, graph)])


def _problem(part: Part) -> str | None:
    try:
        document_of({"source": "-"} | part.graph, part.where)
    except InputError as error:
        return str(error).replace(", source '-':", ":", 1)
    return None


def _document(source: str, rows: Iterable[tuple[str, str]]) -> Document | InputError:
    whole: Graph = {"mentions": [], "relations": []}
    first, size = "", 0
    try:
        for where, encoded in rows:
            first, size = first or where, size + len(encoded)
            if size > MAX_DOCUMENT_BYTES:
                raise InputError(
                    f"{first}: source {quoted(source)} is over {MAX_DOCUMENT_BYTES >> 20} MB; divide it"
                )
            _extend(whole, json.loads(encoded), where)
        return document_of(whole | {"source": source}, first)
    except InputError as error:
        return InputError(str(error))


def _extend(whole: Graph, part: Graph, where: str) -> None:
    for field, value in part.items():
        if field in ("mentions", "relations"):
            whole[field] += value
        elif field != "source" and value is not None and whole.setdefault(field, value) != value:
            raise InputError(
                f"{where}: {field} is {quoted(value)}, but {quoted(whole[field])} in an earlier row of its "
                "source; a source has one"
            )
