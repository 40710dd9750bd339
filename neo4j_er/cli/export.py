"""`export` and `cypher`."""

import json
from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter
from typing import Any

from neo4j_er.cli.options import DEFAULTS, Options, assigned
from neo4j_er.cli.output import print_csv, print_json, print_json_array, print_json_lines
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import Cell, counted, say, text, warn
from neo4j_er.cli.views import plain
from neo4j_er.errors import InputError
from neo4j_er.formats.cells import guarded, is_formula

_ASSIGNMENT = ("source", "mention", "entity")
_LONGEST_ID = 40


def export(*, assignments: bool = False, spreadsheet: bool = False, options: Options = DEFAULTS) -> None:
    """Print entities and edges as JSON Lines, or assignments as CSV.

    Args:
        assignments: Print source,mention,entity for each mention, with exact ids.
        spreadsheet: With --assignments, put ' before a cell that a spreadsheet would run as a formula.
    """
    if spreadsheet and (options.json or not assignments):
        raise InputError("--spreadsheet applies to the CSV of --assignments")
    with options.connect() as er:
        rows = er.export(assignments=assignments)
        if options.json:
            print_json_array(rows)
        elif assignments:
            print_assignments(map(itemgetter(*_ASSIGNMENT), rows), spreadsheet)
        else:
            print_json_lines(rows)


def print_assignments(rows: Iterable[Sequence[str | None]], spreadsheet: bool) -> None:
    """Programs join on these ids, so they are exact unless they are meant for a spreadsheet."""
    print_csv(_ASSIGNMENT, _cells(rows, spreadsheet))


def _cells(rows: Iterable[Sequence[str | None]], spreadsheet: bool) -> Iterator[list[str]]:
    formulas = 0
    for row in rows:
        cells = [cell or "" for cell in row]
        formulas += sum(map(is_formula, cells))
        yield [guarded(cell) for cell in cells] if spreadsheet else cells
    if formulas and not spreadsheet:
        warn(
            "warning",
            f"a spreadsheet would run {counted(formulas, 'id')} as a formula; for one, add --spreadsheet",
        )


def cypher(query: str, /, *, param: list[str] | None = None, options: Options = DEFAULTS) -> None:
    """Run a Cypher query and print its rows.

    $tenant holds the tenant's name, but nothing limits the query to that tenant.

    Args:
        query: The query.
        param: A parameter as NAME=VALUE, where a value is JSON or else text. Repeatable.
    """
    parameters = {name: _value(values[-1]) for name, values in assigned("--param", param or []).items()}
    with options.connect() as er:
        rows = _with_iso_times(er.cypher(query, **parameters))
    if options.json:
        return print_json(rows)
    table([[_cell(value) for value in row.values()] for row in rows], list(rows[0]) if rows else ())
    return say(text(counted(len(rows), "row"), "dim"))


def _with_iso_times(value: Any) -> Any:
    """The driver's dates, times and durations have no JSON form."""
    if isinstance(value, dict):
        return {name: _with_iso_times(item) for name, item in value.items()}
    if isinstance(value, list):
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
