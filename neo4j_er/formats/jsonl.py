"""Documents from JSON Lines."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, TextIO

from neo4j_er.documents import MAX_DOCUMENT_BYTES, MAX_NESTING, Document, parse_document
from neo4j_er.errors import InputError, quoted
from neo4j_er.formats.text import (
    BOM,
    STDIN,
    FilePath,
    checked_encoding,
    is_undecoded,
    name_of,
    not_text,
    open_text,
)

_LIMIT = f"{MAX_DOCUMENT_BYTES >> 20} MB"
_SPACE = re.compile(r"\s*")
_DECODER = json.JSONDecoder()


class _Line(NamedTuple):
    number: int
    text: str
    problem: str | None = None


def read_documents(
    paths: Iterable[FilePath], encoding: str = "utf-8", on_read: Callable[[int], None] | None = None
) -> Iterator[Document | InputError]:
    """Streams the files' documents, with an error that names file and line in place of each bad one.

    `-` is standard input. A missing file raises before anything is read. A file of indented JSON, or an
    array of documents, is read whole. `on_read` is told the number of bytes of each line.
    """
    paths = list(paths)
    checked_encoding(encoding)
    for path in paths:
        if os.fspath(path) != STDIN and (Path(path).is_dir() or not os.access(path, os.R_OK)):
            cause = "is a folder" if Path(path).is_dir() else "does not exist or may not be read"
            raise InputError(f"{name_of(path)}: {cause}; give files of JSON Lines, or - for standard input")
    return chain.from_iterable(_read_file(path, encoding, on_read) for path in paths)


def _read_file(
    path: FilePath, encoding: str, on_read: Callable[[int], None] | None
) -> Iterator[Document | InputError]:
    name = name_of(path)
    try:
        with open_text(path, encoding) as file:
            lines = _lines(file, encoding, on_read)
            head = list(islice(lines, 1))
            if head and _is_unfinished(head[0].text):
                head += islice(lines, 1)
                if _is_spread(head):
                    yield from _read_whole(chain(head, lines), name)
                    return
            for line in chain(head, lines):
                yield from _read_line(line, f"{name}, line {line.number}")
    except InputError as error:
        yield error


def _lines(file: TextIO, encoding: str, on_read: Callable[[int], None] | None) -> Iterator[_Line]:
    """The lines that are not blank. No more than one document's worth of any is held."""
    for number, text in enumerate(iter(lambda: file.readline(MAX_DOCUMENT_BYTES + 2), ""), 1):
        if on_read:
            on_read(len(text.encode(encoding, "replace")))
        if len(text) > MAX_DOCUMENT_BYTES + 1:
            while text and not text.endswith(("\n", "\r")):
                text = file.readline(2**20)
            yield _Line(number, "", f"is over {_LIMIT}; write one document a line, and divide larger ones")
        elif is_undecoded(text):
            if number == 1 and "\0" in text[:4] and text[:4].count("\0") < 4:
                raise UnicodeError  # A wide encoding: no later line would read either.
            yield _Line(number, "", not_text(encoding))
        elif text := text.lstrip(BOM).rstrip():
            yield _Line(number, text)


def _read_line(line: _Line, where: str) -> Iterator[Document | InputError]:
    if line.problem:
        yield InputError(f"{where}: {line.problem}")
        return
    try:
        # The standard parser lets NaN and lone surrogates through, so validation can name their field.
        value = _DECODER.decode(line.text)
    except (ValueError, RecursionError) as error:
        yield InputError(f"{where}: {_not_json(error)}")
    else:
        yield from _documents(value, where)


def _is_unfinished(text: str) -> bool:
    try:
        _DECODER.decode(text)
    except (ValueError, RecursionError) as error:
        return bool(text) and isinstance(error, json.JSONDecodeError) and error.pos == len(text)
    return False


def _is_spread(head: list[_Line]) -> bool:
    """Whether an unfinished first line goes on in the second, as opposed to being a document cut short."""
    first, second = head[0].text.lstrip(), head[-1].text
    return first == "[" or second.startswith((" ", "\t", '"')) or (first[0] == "[" and first[-1] == ",")


def _read_whole(lines: Iterable[_Line], name: str) -> Iterator[Document | InputError]:
    """Reads JSON values that span lines, one after another. A syntax error ends the file."""
    text = _joined(lines, name)
    end, counted, number = 0, 0, 1
    while (space := _SPACE.match(text, end)) and (start := space.end()) < len(text):
        number, counted = number + text.count("\n", counted, start), start
        try:
            value, end = _DECODER.raw_decode(text, start)
        except (ValueError, RecursionError) as error:
            raise InputError(f"{name}, line {getattr(error, 'lineno', number)}: {_not_json(error)}") from None
        yield from _documents(value, f"{name}, line {number}")


def _joined(lines: Iterable[_Line], name: str) -> str:
    parts, size, number = [], 0, 1
    for line in lines:
        if line.problem:
            raise InputError(f"{name}, line {line.number}: {line.problem}")
        parts.append("\n" * (line.number - number) + line.text)
        size, number = size + len(parts[-1]), line.number
        if size > MAX_DOCUMENT_BYTES:
            raise InputError(f"{name}: is indented JSON of over {_LIMIT}; write one document a line (jq -c)")
    return "".join(parts)


def _documents(value: object, where: str) -> Iterator[Document | InputError]:
    if isinstance(value, list) and all(isinstance(item, dict) for item in value):
        yield from (_document(item, f"{where}, item {index}") for index, item in enumerate(value, 1))
    else:
        yield _document(value, where)


def _document(value: object, where: str) -> Document | InputError:
    if not isinstance(value, dict):
        return InputError(
            f'{where}: is not a document, which looks like {{"source": "...", "mentions": [...]}}'
        )
    try:
        return parse_document(value, where)
    except InputError as error:
        return InputError(str(error))  # Without the traceback, which holds on to the whole value.


def _not_json(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return f"is nested more than {MAX_NESTING} levels deep"
    if not isinstance(error, json.JSONDecodeError):
        return "holds a number that is too long to read"
    near = quoted(error.doc[error.pos : error.pos + 20]) if error.pos < len(error.doc) else "its end"
    return f"is not valid JSON at column {error.colno}, near {near}: {error.msg.removesuffix(' at')}"
