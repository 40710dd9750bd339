"""Aligned columns that fit the terminal without wrapping or cutting an id."""

from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from rich.cells import cell_len
from rich.console import Console
from rich.text import Text

from neo4j_er.cli.terminal import ROOMY, Cell, cell_text, console, text, write

_GAP = "  "


class _Column(NamedTuple):
    cells: list[Text]  # the header first, if there is one
    numeric: bool

    @property
    def widest(self) -> int:
        return max(cell.cell_len for cell in self.cells)

    @property
    def narrowest(self) -> int:
        words = (word for cell in self.cells for word in cell.plain.split())
        whole = (cell.cell_len for cell in self.cells if cell.no_wrap)
        return max([min(ROOMY, max(map(cell_len, words), default=1)), *whole])


def table(
    rows: Iterable[Sequence[Cell]], headers: Sequence[str] = (), indent: int = 0, lead: int | None = None
) -> None:
    """Numbers go right, and a column of empty cells is left out.

    If the terminal is too narrow, the cells after the first `lead` go on a line beneath their row.
    """
    out, given = console(), list(zip(*rows, strict=True))
    every = [_column(cells, headers[i] if headers else None) for i, cells in enumerate(given)]
    columns, beneath = [column for column in every if column], []
    widths = _widths(columns, out.width - indent)
    if lead is not None and _is_cramped(columns, widths, out.width - indent):
        columns, beneath = ([c for c in part if c] for part in (every[:lead], every[lead:]))
        widths = _widths(columns, out.width - indent)
    for row in range(len(columns[0].cells) if columns else 0):
        lines = _lines(out, columns, widths, row)
        rest = Text(_GAP).join(column.cells[row] for column in beneath if column.cells[row])
        if rest and not (headers and row == 0):
            lines += [
                Text(_GAP) + line for line in rest.wrap(out, max(ROOMY, out.width - indent - len(_GAP)))
            ]
        for line in lines:
            line.rstrip()
        write(out, Text("\n").join(Text(" " * indent) + line for line in lines))


def _column(cells: Sequence[Cell], header: str | None) -> _Column | None:
    texts = [cell_text(cell) for cell in cells]
    head = [] if header is None else [text(header, "dim")]
    return _Column(head + texts, all(isinstance(cell, int) for cell in cells)) if any(texts) else None


def _widths(columns: list[_Column], room: int) -> list[int]:
    """Narrows the widest columns until all fit. Where even the ids do not, the table overflows."""
    room -= len(_GAP) * (len(columns) - 1)
    widths = [column.widest for column in columns]
    if sum(widths) <= room:
        return widths
    limits = [(column.narrowest, width) for column, width in zip(columns, widths, strict=True)]
    for cap in range(room, 0, -1):
        if sum(widths := [max(least, min(cap, most)) for least, most in limits]) <= room:
            break
    return widths


def _is_cramped(columns: list[_Column], widths: list[int], room: int) -> bool:
    squeezed = any(width < min(ROOMY, c.widest) for c, width in zip(columns, widths, strict=True))
    return squeezed or sum(widths) + len(_GAP) * (len(widths) - 1) > room


def _lines(out: Console, columns: list[_Column], widths: list[int], row: int) -> list[Text]:
    cells = [column.cells[row] for column in columns]
    wrapped = [[c] if c.cell_len <= w else list(c.wrap(out, w)) for c, w in zip(cells, widths, strict=True)]
    return [
        Text(_GAP).join(_padded(*each) for each in zip(parts, columns, widths, strict=True))
        for parts in zip_longest(*wrapped, fillvalue=Text())
    ]


def _padded(part: Text, column: _Column, width: int) -> Text:
    space = " " * (width - part.cell_len)
    return Text.assemble(space, part) if column.numeric else Text.assemble(part, space)
