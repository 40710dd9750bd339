"""The options of the commands that read documents."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from cyclopts import Group, Parameter

from neo4j_er.cli.options import Encoding, assigned
from neo4j_er.errors import InputError, quoted


@Parameter(name="*", group=Group("Reading files", sort_key=0))
@dataclass(frozen=True, kw_only=True)
class Reader:
    """A command takes these as `reader: Reader = USUAL`."""

    column: Annotated[
        list[str] | None,
        Parameter(help="FIELD=HEADING, such as name=Company or keys.email=Mail. Repeatable."),
    ] = None
    header: Annotated[
        str | None, Parameter(help="The headings of a table that has none, such as subject,predicate,object.")
    ] = None
    ignore: Annotated[list[str] | None, Parameter(help="A column or key to leave out. Repeatable.")] = None
    dates: Annotated[
        Literal["day-first", "month-first", "as-written"] | None, Parameter(help="How to read 03/04/2026.")
    ] = None
    source_prefix: Annotated[
        str | None, Parameter(help="Starts the sources of rows that name none, so that the file may grow.")
    ] = None
    encoding: Encoding = "utf-8"

    def read(self, files: list[str], on_read: Callable[[int], None] | None = None) -> Iterator[object]:
        from neo4j_er.formats.reader import read_documents

        columns = assigned("--column", self.column or [])
        if twice := next((field for field, headings in columns.items() if len(headings) > 1), None):
            raise InputError(f"--column gives {quoted(twice)} two headings; keep one")
        return read_documents(
            files,
            self.encoding,
            columns={field: heading for field, (heading,) in columns.items()},
            header=self.header.split(",") if self.header else (),
            ignore=self.ignore or (),
            dates=self.dates,
            source_prefix=self.source_prefix,
            on_read=on_read,
        )


USUAL = Reader()
