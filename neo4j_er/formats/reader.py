"""Documents from files of any shape."""

import os
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from neo4j_er.documents import Document
from neo4j_er.errors import InputError
from neo4j_er.formats.dates import Dates
from neo4j_er.formats.grouping import grouped
from neo4j_er.formats.json_graphs import json_graphs
from neo4j_er.formats.json_values import json_values
from neo4j_er.formats.layout import Layout
from neo4j_er.formats.table import HEADER_WITHIN
from neo4j_er.formats.table_graphs import table_graphs
from neo4j_er.formats.text import BOM, STDIN, FilePath, checked_encoding, name_of, open_text, pieces

_STARTS_JSON = re.compile(r"""\s*(?:\{\s*(?:["'}]|$)|\[\s*(?:["{\[\]]|$))""")
_HEADER = re.compile(r'(?:^|[,;\t|])\W?(?:name|subject)"?\s*(?:[,;\t|]|$)', re.IGNORECASE)


def read_documents(
    paths: FilePath | Iterable[FilePath],
    encoding: str = "utf-8",
    *,
    columns: Mapping[str, str] | None = None,
    header: Sequence[str] = (),
    ignore: Collection[str] = (),
    dates: Dates | None = None,
    source_prefix: str | None = None,
    on_read: Callable[[int], None] | None = None,
) -> Iterator[Document | InputError]:
    """Streams the documents in JSON, JSON Lines, CSV or TSV files, gzipped or not. `-` is standard input.

    An error that names file and line comes in place of each bad document; `ingest` lists those and stores
    the others. A missing file or a bad option raises before anything is read.

    `columns` maps fields to headings or JSON keys, `header` gives the headings of a table that has none, and
    `ignore` leaves some out. `dates` says how to read 03/04/2026. `source_prefix` starts the source of
    whatever names none. `on_read` is told the number of bytes of each read.
    """
    paths = [paths] if isinstance(paths, str | os.PathLike) else list(paths)
    layout = Layout(columns, ignore, dates)
    checked_encoding(encoding)
    for path in paths:
        if os.fspath(path) != STDIN and (Path(path).is_dir() or not os.access(path, os.R_OK)):
            cause = "is a folder" if Path(path).is_dir() else "does not exist or may not be read"
            raise InputError(
                f"{name_of(path)}: {cause}; give JSON, CSV or TSV files, or - for standard input"
            )

    def read(path: FilePath) -> Iterator[Document | InputError]:
        name = name_of(path)
        try:
            with open_text(path, encoding, on_read) as file:
                is_json, text = _recognised(pieces(file))
                if is_json:
                    found = json_graphs(json_values(text, name, encoding), layout)
                    yield from grouped(found, name, source_prefix)
                else:
                    yield from grouped(
                        table_graphs(text, name, encoding, layout, header), name, source_prefix
                    )
        except InputError as error:
            yield error

    return chain.from_iterable(map(read, paths))


def _recognised(text: Iterator[str]) -> tuple[bool, Iterator[str]]:
    """Whether the text is JSON, and all of it. It looks no further than it must, as a stream may be slow."""
    head: list[str] = []
    is_quoted = False  # A line within a table's quoted cell may look like JSON.
    for piece in text:
        if not head and piece[:8].count("\0") in range(1, 7) and not piece.startswith("PK"):
            raise UnicodeError  # A wide encoding: no later line would read either.
        head.append(piece)
        if not is_quoted and _STARTS_JSON.match(piece.lstrip(BOM)):
            return True, chain(head, text)
        is_quoted ^= piece.count('"') % 2 == 1
        if len(head) == HEADER_WITHIN or _HEADER.search(piece[:1000]):
            break
    return not any(piece.lstrip(BOM).strip() for piece in head), chain(head, text)
