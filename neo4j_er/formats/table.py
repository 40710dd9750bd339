"""Tables as people save them from a spreadsheet or an editor."""

import csv
import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import TextIO, TypeVar

from neo4j_er.errors import InputError, quoted
from neo4j_er.formats.text import BOM, FilePath, is_undecoded, name_of, not_text, open_text

T = TypeVar("T")
# Each column with the headings that it may have, the preferred first.
Columns = Mapping[str, Sequence[str]]

_DELIMITERS = ",;\t|"
_HEADER_WITHIN = 30
_MAX_LINE = 2**20
_SHOWN_PROBLEMS = 10
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')


def read_table(
    path: FilePath,
    columns: Columns,
    read_row: Callable[[dict[str, str]], T],
    *,
    optional: Collection[str] = (),
    advice: str = "",
    encoding: str = "utf-8",
) -> list[T]:
    """Gives each row's cells, unstripped, to `read_row`. The errors of all rows are raised together.

    The header is the first line that has the required columns under some delimiter. If there is none,
    `advice` ends the error.
    """
    name = name_of(path)
    results, problems = [], []
    with open_text(path, encoding) as file:
        lines = _lines(file, name, encoding)
        number, delimiter, header = _find_header(lines, columns, optional, name, advice)
        places = _places(header, columns, f"{name}, line {number}")
        for line, cells in _rows(lines, delimiter, number, name):
            if _is_data(cells, header):
                try:
                    results.append(read_row(_picked(cells, places, len(header))))
                except InputError as error:
                    problems.append(f"{name}, line {line}: {error}")
    if problems:
        more = [f"and {len(problems) - _SHOWN_PROBLEMS} more"] if len(problems) > _SHOWN_PROBLEMS else []
        raise InputError("\n".join(problems[:_SHOWN_PROBLEMS] + more))
    return results


def filled(row: Mapping[str, str], column: str) -> str:
    if not row[column].strip():
        raise InputError(f"the column {column} is empty")
    return row[column]


def _lines(file: TextIO, name: str, encoding: str) -> Iterator[str]:
    for number, line in enumerate(iter(lambda: file.readline(_MAX_LINE), ""), 1):
        if line.startswith("PK\x03\x04"):
            raise InputError(f"{name}: is a workbook or an archive; save the sheet as CSV")
        if is_undecoded(line):
            raise InputError(f"{name}, line {number}: {not_text(encoding)}")
        if len(line) == _MAX_LINE:
            raise InputError(f"{name}, line {number}: is over {_MAX_LINE >> 20} MB, too long for a row")
        yield line.lstrip(BOM)


def _find_header(
    lines: Iterator[str], columns: Columns, optional: Collection[str], name: str, advice: str
) -> tuple[int, str, list[str]]:
    required = [column for column in columns if column not in optional]
    missing = required
    for number, line in enumerate(islice(lines, _HEADER_WITHIN), 1):
        for delimiter in _DELIMITERS:
            header = [_heading(cell) for cell in next(csv.reader([line[:10_000]], delimiter=delimiter), [])]
            absent = [column for column in required if set(header).isdisjoint(columns[column])]
            if not absent:
                return number, delimiter, header
            missing = min(missing, absent, key=len)
    lacking = "" if missing == required else f"; {' and '.join(missing)} is missing"
    raise InputError(f"{name}: needs a header row with the columns {', '.join(required)}{lacking}{advice}")


def _heading(cell: str) -> str:
    return "_".join(re.findall(r"[^\W_]+", cell.casefold()))


def _places(header: list[str], columns: Columns, where: str) -> dict[str, int | None]:
    places: dict[str, int | None] = {}
    for column, headings in columns.items():
        heading = next((heading for heading in headings if heading in header), None)
        if heading and header.count(heading) > 1:
            raise InputError(f"{where}: two columns are called {heading}; keep one")
        places[column] = header.index(heading) if heading else None
    return places


def _rows(lines: Iterator[str], delimiter: str, before: int, name: str) -> Iterator[tuple[int, list[str]]]:
    if delimiter == "\t":
        # Editors leave quotes in a tab-separated cell as they are; spreadsheets quote the whole cell.
        for number, line in enumerate(lines, before + 1):
            yield number, [_unquoted(cell) for cell in line.rstrip("\r\n").split("\t")]
        return
    reader = csv.reader(lines, delimiter=delimiter, strict=True)
    number = before + 1
    try:
        for cells in reader:
            yield number, cells
            number = before + reader.line_num + 1
    except csv.Error as error:
        raise InputError(
            f'{name}, line {number}: {error}; close each quote, and write one in a cell as ""'
        ) from None


def _unquoted(cell: str) -> str:
    return match[1].replace('""', '"') if (match := _QUOTED_CELL.fullmatch(cell)) else cell


def _is_data(cells: list[str], header: list[str]) -> bool:
    """Blank rows, comments and a header that is repeated are not."""
    if not any(cell.strip() for cell in cells[1:]):
        return bool(cells and cells[0].strip() and not cells[0].startswith("#"))
    return _heading(cells[0]) != header[0] or [_heading(cell) for cell in cells] != header


def _picked(cells: list[str], places: Mapping[str, int | None], width: int) -> dict[str, str]:
    if extra := next((cell for cell in cells[width:] if cell.strip()), None):
        raise InputError(f"{quoted(extra)} is past the last column; quote a cell that holds the delimiter")
    padded = list(chain(cells, [""] * (width - len(cells))))
    return {column: "" if place is None else padded[place] for column, place in places.items()}
