"""Output for programs: JSON and CSV, always in UTF-8."""

import csv
import io
import sys
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

from neo4j_er.cli.terminal import UNSAFE, escaped


def to_json(value: object) -> str:
    """Characters that a terminal would obey are written as escapes, which changes no value."""
    import msgspec

    return unicode_escaped(msgspec.json.encode(value, enc_hook=str).decode())


def unicode_escaped(encoded: str) -> str:
    return UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", encoded)


def by_source(values: Mapping[tuple[str, Any], object]) -> dict[str, dict[Any, object]]:
    """JSON has no tuple keys, so `values[source, key]` becomes `values[source][key]`."""
    nested: dict[str, dict[Any, object]] = {}
    for (source, key), value in values.items():
        nested.setdefault(source, {})[key] = value
    return nested


def print_json(value: object) -> None:
    print_text(to_json(value) + "\n")


def print_json_lines(values: Iterable[object]) -> None:
    for value in values:
        print_json(value)


def print_json_array(values: Iterable[object]) -> None:
    """One JSON value, written as its items arrive."""
    opening = "["
    for value in values:
        print_text(opening + to_json(value))
        opening = ",\n"
    print_text("[]\n" if opening == "[" else "]\n")


def print_csv(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Cells are exact, except that a terminal gets control characters spelled out."""
    to_terminal = sys.stdout.isatty()
    buffer = io.StringIO()
    writer = csv.writer(buffer)  # Its own line ending makes it quote a cell with either \r or \n.
    for row in chain([header], rows):
        writer.writerow(map(escaped, row) if to_terminal else row)
        print_text(buffer.getvalue().removesuffix("\r\n") + "\n")
        buffer.seek(0)
        buffer.truncate()


def print_text(content: str) -> None:
    sys.stdout.buffer.write(content.encode())
