"""The rows of a table of mentions or triples."""

import ast
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from neo4j_er.errors import InputError, quoted
from neo4j_er.formats.cells import is_no_value, unguarded
from neo4j_er.formats.dates import UnclearDate, in_iso
from neo4j_er.formats.grouping import Part
from neo4j_er.formats.layout import KEY, Layout
from neo4j_er.formats.shapes import row_of
from neo4j_er.formats.table import Header, fitted, headers, heading_of, rows

_SHARE = re.compile(r"(\d*[.,]?\d+(?:[eE][-+]?\d{1,3})?)\s*(%?)")
_OF_DATES = re.compile(r"(?:^|_)(?:date|dob|born|birthday|birthdate|since|until)(?:_|$)")


def table_graphs(
    text: Iterable[str], name: str, encoding: str, layout: Layout, headings: Sequence[str]
) -> Iterator[Part]:
    candidates, lines = headers(text, name, encoding)
    if headings:
        widest = max(candidates, key=lambda h: (len(h.headings) == len(headings), len(h.headings)))
        candidates = [widest._replace(line=0, headings=[heading_of(heading) for heading in headings])]
    # A title may hold the word "name" too, so the header is the line that names the most fields.
    header = max(candidates, key=lambda candidate: _fit(candidate, layout))
    keys = tuple(heading or f"column_{place}" for place, heading in enumerate(header.headings, 1))
    kind = layout.kind_of(keys)
    if kind is None or _may_be_a_row(header, candidates, layout):
        raise InputError(
            f"{name}: needs a header row with the column name, or with subject, predicate and object. "
            "Map other headings, as in --column name=Company, or give them with --header if it has none"
        )
    _check(keys, layout, f"{name}, line {header.line}" if header.line else name)
    fields = layout.fields(kind, keys)
    field_of = {key: field for field, key in fields.items()}
    for line, cells in rows(lines, header, name):
        where = f"{name}, line {line}"
        source = dict(zip(keys, map(_text, cells), strict=False)).get(fields.get("source", ""))
        try:
            if "source" in fields and not source:
                raise InputError(f"the column {fields['source']} is empty; fill it in on every row")
            said = zip(keys, map(_text, fitted(cells, header)), strict=True)
            record = {k: c if layout.ignores(k) else _value(c, k, field_of.get(k), layout) for k, c in said}
            yield Part(where, row_of(record, kind, layout))
        except UnclearDate as error:
            raise InputError(f"{where}: {error}") from None
        except InputError as error:
            yield Part(where, {"source": source}, f"{where}: {error}")


def _fit(header: Header, layout: Layout) -> tuple[int, int, int]:
    keys = tuple(header.headings)
    kind = layout.kind_of(keys)
    return len(layout.fields(kind, keys)) if kind else 0, -header.line, len(keys)


def _may_be_a_row(header: Header, candidates: list[Header], layout: Layout) -> bool:
    """Under a header that is not understood, a cell that says "Entity" must not pass for a heading."""
    above = (h for h in candidates if (h.line, h.delimiter) == (header.line - 1, header.delimiter))
    return _fit(header, layout)[0] == 1 and any(len(h.headings) == len(header.headings) > 1 for h in above)


def _check(keys: tuple[str, ...], layout: Layout, where: str) -> None:
    if absent := layout.absent(keys):
        raise InputError(f"{where}: has no column {quoted(absent[0])}, which --column names")
    if twice := next((key for key, n in Counter(keys).items() if n > 1 and not layout.ignores(key)), None):
        raise InputError(f"{where}: two columns are called {twice}; rename one")


def _text(cell: str) -> str:
    """The same however it was saved, since rows without a source are known by their content."""
    text = cell if cell.isascii() else unicodedata.normalize("NFC", cell).replace("\xa0", " ")
    return unguarded(text).strip().replace("\r\n", "\n").replace("\r", "\n")


def _value(cell: str, heading: str, field: str | None, layout: Layout) -> object:
    if not cell:
        return None
    if field is None:
        return cell if layout.dates == "as-written" else _property(cell, heading, layout)
    if field in ("confidence", "observed_at") and is_no_value(cell):
        return None
    if field == "confidence" and (share := _SHARE.fullmatch(unicodedata.normalize("NFKC", cell))):
        return float(Decimal(share[1].replace(",", ".")) / (100 if share[2] else 1))
    if field == "aliases" or field.startswith(KEY):
        several = cell[0] + cell[-1] == "[]"
        return (
            _literal(cell) if several else [part.strip() for part in re.split("[|;\n]", cell) if part.strip()]
        )
    return _literal(cell) if field in ("keys", "properties") else cell


def _property(cell: str, heading: str, layout: Layout) -> str:
    """It stays text, so that 007 keeps its zeros and 1.234 is not guessed at. Only a date is respelt."""
    if re.fullmatch(r"[1-6]\d{4}(\.\d+)?", cell) and _OF_DATES.search(heading):
        raise UnclearDate(
            f"{quoted(cell)} under {heading} looks like a spreadsheet's count of days; "
            "format the column as dates, or keep such cells with --dates as-written"
        )
    return in_iso(cell, layout.dates) or cell


def _literal(cell: str) -> object:
    """JSON, or a list or dict as pandas writes it."""
    for read in (json.loads, ast.literal_eval):
        try:
            return json.loads(json.dumps(read(cell)))
        except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            continue
    raise InputError(f"{quoted(cell)} is not valid JSON")
