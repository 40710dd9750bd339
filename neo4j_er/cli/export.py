"""`export`."""

from collections.abc import Iterable, Iterator, Sequence
from operator import itemgetter

from neo4j_er.cli.options import DEFAULTS, Options
from neo4j_er.cli.output import print_csv, print_json_array, print_json_lines
from neo4j_er.cli.terminal import counted, warn
from neo4j_er.errors import InputError
from neo4j_er.formats.cells import guarded, is_formula

_ASSIGNMENT = ("source", "mention", "entity")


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
