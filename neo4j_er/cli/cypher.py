"""`cypher`."""

import json
from collections.abc import Iterator
from typing import Any

from neo4j_er.cli.options import DEFAULTS, Options, assigned
from neo4j_er.cli.output import print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import Cell, counted, say, text
from neo4j_er.cli.views import plain

_LONGEST_ID = 40


def cypher(query: str, /, *, param: list[str] | None = None, options: Options = DEFAULTS) -> None:
    """Run a Cypher query and print its rows.

    $tenant holds the tenant's name, but nothing limits the query to that tenant.

    Args:
        query: The query.
        param: A parameter as NAME=VALUE, where a value is JSON or else text. Repeatable.
    """
    parameters = {name: _value(values[-1]) for name, values in assigned("--param", param or []).items()}
    with options.connect() as er:
        rows = er.cypher(query, **parameters)
    if options.json:
        return print_json(_with_iso_times(rows))
    if not rows:
        return say(text("The query ran, and returned no rows.", "dim"))
    readable = [{name: _with_iso_times(_readable(value)) for name, value in row.items()} for row in rows]
    if any(isinstance(value, dict) for row in readable for value in row.values()):
        _print_records(readable)
    else:
        table([list(map(_cell, row.values())) for row in readable], list(rows[0]))
    return say(text(counted(len(rows), "row"), "dim"))


def _print_records(rows: list[dict[str, Any]]) -> None:
    """Nodes and maps are too wide for columns, so each of their fields gets a line."""
    for row in rows:
        table([(text(name, "dim"), _cell(value)) for name, value in _fields(row)])
        say()


def _fields(row: dict[str, Any]) -> Iterator[tuple[str, object]]:
    for column, value in row.items():
        if isinstance(value, dict) and value:
            yield from ((f"{column}.{name}", value[name]) for name in sorted(value))
        else:
            yield column, value


def _readable(value: Any) -> Any:
    """Nodes and edges without our bookkeeping."""
    if isinstance(value, list):
        return [_readable(item) for item in value]
    if not isinstance(value, dict):
        return value
    is_ours = not value.keys().isdisjoint(("er_id", "er_tenant", "er_predicate"))
    hidden = {name for name in value if is_ours and name.startswith("er_")} - {"er_id", "er_predicate"}
    return {name: _readable(item) for name, item in value.items() if name not in hidden}


def _with_iso_times(value: Any) -> Any:
    """The driver's dates, times and durations have no JSON form."""
    if isinstance(value, dict):
        return {name: _with_iso_times(item) for name, item in value.items()}
    if type(value) in (list, tuple):  # A duration is a kind of tuple.
        return [_with_iso_times(item) for item in value]
    return value.iso_format() if hasattr(value, "iso_format") else value


def _value(written: str) -> object:
    try:
        return json.loads(written)
    except (ValueError, RecursionError):
        return written


def _cell(value: object) -> Cell:
    cell = text(plain(value) or '""', "dim" if value in (None, "") else "")
    cell.no_wrap = len(cell) <= _LONGEST_ID and " " not in cell.plain
    return cell
