"""`ingest`."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from pathlib import Path
from typing import TYPE_CHECKING

from neo4j_er.cli.options import DEFAULTS, Files, Options
from neo4j_er.cli.output import by_source, print_json
from neo4j_er.cli.reader import USUAL, Reader
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import console, counted, say, suggest, text
from neo4j_er.errors import IngestError

if TYPE_CHECKING:
    from neo4j_er.results import IngestReport


def ingest(
    files: Files, /, *, replace: bool = False, reader: Reader = USUAL, options: Options = DEFAULTS
) -> None:
    """Store documents and resolve their mentions.

    Valid documents are stored even if others are refused.

    Args:
        replace: Replace what a source said, if it comes again with other content.
    """
    from neo4j_er.documents import Document, Validated

    bytes_read = 0

    def count(size: int) -> None:
        nonlocal bytes_read
        bytes_read += size

    documents = (Validated(x) if isinstance(x, Document) else x for x in reader.read(files, count))
    with options.connect() as er:
        started = time.monotonic()
        try:
            with _progress(files) as advance:
                report = er.ingest(
                    documents,
                    replace=replace,
                    progress=lambda report: advance(bytes_read, report.mentions),
                    assignments=options.json,
                )
        except IngestError as error:
            _report(error.report, error.problems, time.monotonic() - started, options)
            raise
        _report(report, [], time.monotonic() - started, options)


@contextmanager
def _progress(files: list[str]) -> Iterator[Callable[[int, int], None]]:
    """Gives a function of the bytes read and mentions stored, which moves a bar on a terminal."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TimeRemainingColumn

    sized = all(file != "-" and Path(file).is_file() for file in files)
    columns = ("Ingesting", BarColumn(), TaskProgressColumn(), "{task.fields[mentions]:,} mentions")
    hidden = not sys.stderr.isatty()
    with Progress(
        *columns, TimeRemainingColumn(), console=console(stderr=True), transient=True, disable=hidden
    ) as bar:
        task = bar.add_task(
            "", total=sum(Path(file).stat().st_size for file in files) if sized else None, mentions=0
        )
        yield lambda done, mentions: bar.update(task, completed=done, mentions=mentions)


def _report(report: "IngestReport", problems: list[str], seconds: float, options: Options) -> None:
    if options.json:
        counts = {field.name: getattr(report, field.name) for field in fields(report)}
        return print_json(counts | {"entities": by_source(report.entities), "problems": problems})
    stored = f"{counted(report.documents, 'document')} with {counted(report.mentions, 'mention')}"
    say("Ingested ", text(stored, "bold"), text(f" in {seconds:.1f} s", "dim"))
    reasons = ", ".join(f"{reason}: {number:,}" for reason, number in report.set_aside_reasons.items())
    notes = {"mentions set aside": reasons}
    counts = {
        "entities created": report.created,
        "mentions joined": report.joined,
        "pairs queued for review": report.queued,
        "mentions set aside": report.set_aside,
        "relations set aside": report.relations_set_aside,
        "documents replaced": report.replaced,
        "documents unchanged": report.unchanged,
        "documents refused": report.refused,
    }
    table(
        [(what, number, text(notes.get(what, ""), "dim")) for what, number in counts.items() if number],
        indent=2,
    )
    steps = [("Revisit with all the evidence", options.command("dream"))] if report.documents else []
    steps += [("Review doubtful pairs", options.command("pending"))] if report.queued else []
    return suggest(*steps)
