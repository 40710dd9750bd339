"""Tables as people save them from a spreadsheet or an editor."""

import csv
import re
import unicodedata
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice
from typing import NamedTuple, TypeVar

import regex

from neo4j_er.errors import InputError, quoted
from neo4j_er.formats.text import BOM, PIECE, FilePath, is_undecoded, name_of, not_text, open_text, pieces

T = TypeVar("T")
# Each column with the headings that it may have, the preferred first.
Columns = Mapping[str, Sequence[str]]

HEADER_WITHIN = 30
_DELIMITERS = ",;\t|"
_LONGEST_HEADER = 100_000
_SHOWN_PROBLEMS = 10
_WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*)"')
_GOES_ON_AFTER_QUOTES = re.compile(r'(?:^|\t)"(?:[^"]|"")*+"[^\t\r\n]')


class Header(NamedTuple):
    """A line, split by one delimiter. Line 0 stands for headings that the file does not hold."""

    line: int
    delimiter: str
    headings: list[str]
    is_spaced: bool = False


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
        candidates, lines = headers(pieces(file), name, encoding)
        header = _first_with(candidates, columns, optional, name, advice)
        places = _places(header.headings, columns, f"{name}, line {header.line}")
        for line, cells in rows(lines, header, name):
            try:
                cells = fitted(cells, header)
                results.append(read_row({c: "" if at is None else cells[at] for c, at in places.items()}))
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


def headers(text: Iterable[str], name: str, encoding: str) -> tuple[list[Header], Iterator[str]]:
    """Each way to read one of the first lines as the header, and all the lines."""
    lines = _lines(text, name, encoding)
    head = list(islice(lines, HEADER_WITHIN))
    found = []
    for number, line in enumerate(head, 1):
        for delimiter in _DELIMITERS:
            cells = csv.reader([line[:_LONGEST_HEADER]], delimiter=delimiter, skipinitialspace=True)
            found.append(Header(number, delimiter, _headings(next(cells, [])), f"{delimiter} " in line))
    return found, chain(head, lines)


def heading_of(cell: str) -> str:
    """Its words in lower case, joined by `_`."""
    return "_".join(_WORD.findall(unicodedata.normalize("NFKC", cell).casefold()))


def rows(lines: Iterator[str], header: Header, name: str) -> Iterator[tuple[int, list[str]]]:
    """The rows of data below the header, each with the line on which it starts."""
    numbered = islice(enumerate(lines, 1), header.line, None)
    for number, line in numbered:
        try:
            cells = _cells(line, (more for _, more in numbered), header)
        except csv.Error as error:
            cause = (
                f"a cell is over {csv.field_size_limit():,} characters" if "limit" in str(error) else error
            )
            raise InputError(
                f'{name}, line {number}: {cause}; close each quote, and write one in a cell as ""'
            ) from None
        if _is_data(cells, header.headings):
            yield number, cells


def fitted(cells: list[str], header: Header) -> list[str]:
    """One cell for each heading."""
    width = len(header.headings)
    if extra := next((cell for cell in cells[width:] if cell.strip()), None):
        raise InputError(f"{quoted(extra)} is past the last column; quote a cell that holds the delimiter")
    return cells[:width] + [""] * (width - len(cells))


def _lines(text: Iterable[str], name: str, encoding: str) -> Iterator[str]:
    for number, line in enumerate(text, 1):
        if line.startswith("PK\x03\x04"):
            raise InputError(f"{name}: is a workbook or an archive; save the sheet as CSV")
        if is_undecoded(line):
            raise InputError(f"{name}, line {number}: {not_text(encoding)}")
        if len(line) == PIECE:
            raise InputError(f"{name}, line {number}: is over {PIECE >> 20} MB, too long for a row")
        yield line.lstrip(BOM)


def _headings(cells: list[str]) -> list[str]:
    width = max((place for place, cell in enumerate(cells, 1) if cell.strip()), default=0)
    return [heading_of(cell) for cell in cells[:width]]


def _first_with(
    candidates: list[Header], columns: Columns, optional: Collection[str], name: str, advice: str
) -> Header:
    required = [column for column in columns if column not in optional]
    missing = required
    for header in candidates:
        absent = [column for column in required if set(header.headings).isdisjoint(columns[column])]
        if not absent:
            return header
        missing = min(missing, absent, key=len)
    lacking = "" if missing == required else f"; {' and '.join(missing)} is missing"
    raise InputError(f"{name}: needs a header row with the columns {', '.join(required)}{lacking}{advice}")


def _places(header: list[str], columns: Columns, where: str) -> dict[str, int | None]:
    places: dict[str, int | None] = {}
    for column, headings in columns.items():
        heading = next((heading for heading in headings if heading in header), None)
        if heading and header.count(heading) > 1:
            raise InputError(f"{where}: two columns are called {heading}; keep one")
        places[column] = header.index(heading) if heading else None
    return places


def _cells(line: str, more: Iterator[str], header: Header) -> list[str]:
    """Takes from `more` only while a quoted cell is open."""
    if header.delimiter == "\t" and _GOES_ON_AFTER_QUOTES.search(line):
        # Editors leave quotes in a tab-separated cell as they are; spreadsheets quote the whole cell.
        return [_unquoted(cell) for cell in line.rstrip("\r\n").split("\t")]
    text = chain([line], more)
    return next(
        csv.reader(text, delimiter=header.delimiter, skipinitialspace=header.is_spaced, strict=True), []
    )


def _unquoted(cell: str) -> str:
    return match[1].replace('""', '"') if (match := _QUOTED_CELL.fullmatch(cell)) else cell


def _is_data(cells: list[str], headings: list[str]) -> bool:
    """Blank rows, comments and a header that is repeated are not. A hashtag is no comment."""
    if not any(cell.strip() for cell in cells[1:]):
        return bool(cells and cells[0].strip()) and cells[0].split()[0].strip("#") != ""
    return heading_of(cells[0]) != headings[0] or _headings(cells) != headings
