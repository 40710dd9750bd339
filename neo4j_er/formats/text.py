"""Opening a user's file, or standard input, as text."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TextIO

from neo4j_er.errors import InputError, quoted

FilePath = str | os.PathLike[str]

STDIN = "-"
BOM = "\ufeff"
# What is left of bytes that the encoding cannot read, and of UTF-16 read as anything else.
_UNDECODED = re.compile("[\udc80-\udcff\0]")


def name_of(path: FilePath) -> str:
    """How messages call the file."""
    return "standard input" if os.fspath(path) == STDIN else os.fsencode(path).decode(errors="replace")


@contextmanager
def open_text(path: FilePath, encoding: str) -> Iterator[TextIO]:
    """Line endings are kept. Bytes that do not decode are too, so that they spoil only their own line."""
    with ExitStack() as stack:
        try:
            binary = (
                sys.stdin.buffer if os.fspath(path) == STDIN else stack.enter_context(Path(path).open("rb"))
            )
            file = io.TextIOWrapper(binary, checked_encoding(encoding), "surrogateescape", newline="")
            stack.callback(file.detach)  # Standard input stays open.
            yield file
        except UnicodeError:
            raise InputError(f"{name_of(path)}: {not_text(encoding)}") from None
        except OSError as error:
            raise InputError(f"{name_of(path)}: cannot be read: {error.strerror}") from None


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
