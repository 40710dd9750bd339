"""Opening a user's file, or standard input, as text."""

import gzip
import io
import os
import re
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any, TextIO

from neo4j_er.errors import InputError, quoted

FilePath = str | os.PathLike[str]

STDIN = "-"
BOM = "\ufeff"
PIECE = 2**20
MAX_EXPANSION = 250
_ANY_EXPANSION_UP_TO = 2**21
_UNPACKED_AHEAD = 2**25
_FENCE = re.compile(rf"{BOM}?```\w*\s*")
_GZIP = b"\x1f\x8b"
# What is left of bytes that the encoding cannot read, and of UTF-16 read as anything else.
_UNDECODED = re.compile("[\udc80-\udcff\0]")


class _Counted(io.RawIOBase):
    """Passes on what a stream's `readinto` gives. Closing it leaves that stream open."""

    def __init__(self, readinto: Callable[[Any], int], on_read: Callable[[int], None] | None) -> None:
        self._readinto, self._on_read, self.total = readinto, on_read, 0

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        size = self._readinto(buffer)
        self.total += size
        if self._on_read:
            self._on_read(size)
        return size


def name_of(path: FilePath) -> str:
    """How messages call the file."""
    return "standard input" if os.fspath(path) == STDIN else os.fsencode(path).decode(errors="replace")


@contextmanager
def open_text(
    path: FilePath, encoding: str, on_read: Callable[[int], None] | None = None
) -> Iterator[TextIO]:
    """Unpacks gzip, and tells `on_read` how many of the file's own bytes each read took.

    Line endings are kept. Bytes that do not decode are too, so that they spoil only their own line.
    """
    name = name_of(path)
    with ExitStack() as stack:
        try:
            file: Any = (
                sys.stdin.buffer if os.fspath(path) == STDIN else stack.enter_context(Path(path).open("rb"))
            )
            binary = _unpacked(_Counted(file.readinto1, on_read), name)
            yield io.TextIOWrapper(binary, checked_encoding(encoding), "surrogateescape", newline="")
        except UnicodeError:
            raise InputError(f"{name}: {not_text(encoding)}") from None
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise InputError(f"{name}: is a gzip file that is damaged or cut short") from None
        except OSError as error:
            raise InputError(f"{name}: cannot be read: {error.strerror}") from None


def _unpacked(packed: _Counted, name: str) -> "io.BufferedReader[_Counted]":
    stream = io.BufferedReader(packed)
    if not stream.peek(2).startswith(_GZIP):
        return stream

    def limit(_: int) -> None:
        if unpacked.total > max(_ANY_EXPANSION_UP_TO, MAX_EXPANSION * packed.total):
            raise InputError(
                f"{name}: unpacks to over {MAX_EXPANSION} times its size; if you trust it, use zcat"
            )

    unpacked = _Counted(gzip.GzipFile(fileobj=stream).readinto, limit)
    ahead = io.BufferedReader(unpacked, _UNPACKED_AHEAD)
    ahead.peek()  # Unpacking is far quicker than parsing, so a bomb is refused before any of it is parsed.
    return ahead


def pieces(file: TextIO) -> Iterator[str]:
    """The lines, a longer one in pieces of PIECE characters.

    A language model's answer often comes as a Markdown code block, whose fences become blank lines.
    """
    first = file.readline(PIECE)
    lines = chain([first] if first else [], iter(lambda: file.readline(PIECE), ""))
    return ("\n" if _FENCE.fullmatch(line) else line for line in lines) if _FENCE.fullmatch(first) else lines


def checked_encoding(encoding: str) -> str:
    try:
        "a".encode(encoding)
    except (LookupError, ValueError):
        raise InputError(f"--encoding {quoted(encoding)} is not known; try utf-8, utf-16 or cp1252") from None
    return encoding


def is_undecoded(text: str) -> bool:
    return "\0" in text if text.isascii() else _UNDECODED.search(text) is not None


def not_text(encoding: str) -> str:
    return f"holds a NUL or bytes that are not {encoding}; try another --encoding, such as cp1252 or utf-16"
