"""`evaluate` and `tune`."""

import sys
from collections.abc import Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from neo4j_er.cli.chart import chart
from neo4j_er.cli.options import DEFAULTS, Options
from neo4j_er.cli.output import print_json
from neo4j_er.cli.reader import USUAL, Reader
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import Cell, console, counted, heading, line, say, suggest, text, warn
from neo4j_er.errors import Error, InputError

if TYPE_CHECKING:
    from neo4j_er.evaluation.reports import Evaluation, Mistake, Tuning

_TUNED = "tuned.toml"
_SHOWN_OF_A_KIND = 8
_MEASURES = {"pair": "pair", "b_cubed": "B-cubed"}

Documents = Annotated[
    list[str] | None, Parameter(help="A file of documents that a gold file describes. Repeatable.")
]


def evaluate(
    labels: str,
    /,
    *,
    documents: Documents = None,
    min_precision: float = 0,
    min_recall: float = 0,
    reader: Reader = USUAL,
    options: Options = DEFAULTS,
) -> None:
    """Measure precision and recall on your own labels.

    It uses the tenant's config and leaves its data alone.

    Args:
        labels: A table of pairs (left, right, label, optionally type); with --documents, a gold file
            (source, mention, entity).
        min_precision: Exit 1 below this precision: of pairs, or B-cubed for a gold file.
        min_recall: Exit 1 below this recall, measured likewise.
    """
    gates = {"precision": min_precision, "recall": min_recall}
    for name, least in gates.items():
        if not 0 <= least <= 1:
            raise InputError(f"--min-{name} lies between 0 and 1, such as 0.95, not {least:g}")
    with options.connect() as er, _working("Evaluating"):
        result = er.evaluate(labels, _read(documents, reader), encoding=reader.encoding)
    print_json(result) if options.json else _print_evaluation(result)
    shortfalls = [
        f"{_MEASURES[result.measure]} {name} is {getattr(result, name):.4f}, below --min-{name} {least:g}"
        for name, least in gates.items()
        if getattr(result, name) < least
    ]
    if shortfalls:
        raise Error("; ".join(shortfalls))


def tune(
    labels: str | None = None,
    /,
    *,
    documents: Documents = None,
    precision: float = 0.98,
    output: Annotated[str | None, Parameter(alias="-o")] = None,
    reader: Reader = USUAL,
    options: Options = DEFAULTS,
) -> None:
    """Write a config whose bands give a wanted precision.

    Args:
        labels: As for `evaluate`; by default, the verdicts given so far.
        precision: The precision wanted.
        output: The file to write; by default tuned.toml, if that does not exist.
    """
    if output is None and Path(_TUNED).exists():
        raise InputError(f"{_TUNED} exists; to overwrite it or write elsewhere, give --output")
    with options.connect() as er, _working("Tuning"):
        tuning = er.tune(labels, _read(documents, reader), precision=precision, encoding=reader.encoding)
    print_json(tuning) if options.json else _print_tuning(tuning)
    if tuning.overrides is None:
        raise Error(_out_of_reach(tuning))
    _write(tuning, Path(output or _TUNED))
    if (tuning.least_precision or 0) < precision:
        bound = f"{tuning.least_precision:.3f}"
        warn(
            "note",
            f"so few labels assure only a precision of {bound} (95% confidence); more would narrow that",
        )
    if not options.json:
        say("Wrote ", text(output or _TUNED, "bold"))
        tuned = replace(options, config=output or _TUNED, preset=None)
        suggest(("Make them the tenant's", tuned.command("rebuild")))


def _read(documents: list[str] | None, reader: Reader) -> Iterable[object] | None:
    return reader.read(documents) if documents else None


def _working(label: str) -> AbstractContextManager[object]:
    return console(stderr=True).status(label) if sys.stderr.isatty() else nullcontext()


def _print_evaluation(result: "Evaluation") -> None:
    labelled = counted(result.labels, "labelled pair" if result.measure == "pair" else "labelled mention")
    say(text(labelled, "bold"), text("; pending pairs count as apart", "dim"))
    say()
    figures = {
        "pair": (result.pair_precision, result.pair_recall),
        "b_cubed": (result.b_cubed_precision, result.b_cubed_recall),
    }
    rows: list[list[Cell]] = [
        [
            text(cell, "bold" if measure == result.measure else "")
            for cell in (_MEASURES[measure], f"{p:.3f}", f"{r:.3f}")
        ]
        for measure, (p, r) in figures.items()
    ]
    table([*rows, ["blocking", None, f"{result.blocking_recall:.3f}"]], ("", "precision", "recall"), indent=2)
    say()
    true = "" if result.queue_true is None else f", {result.queue_true:.0%} of them true"
    say(f"Queued for review: {counted(result.queue, 'pair')}{true}")
    if result.worst:
        kinds = groupby(result.worst, lambda mistake: mistake.kind)
        worst = [mistake for _, kind in kinds for mistake in islice(kind, _SHOWN_OF_A_KIND)]
        heading(f"{'The worst of ' * (len(worst) < result.mistakes)}{counted(result.mistakes, 'error')}")
        table(map(_mistake, worst), ("", "left", "right", "pairs", "cause"), indent=2)


def _mistake(mistake: "Mistake") -> list[Cell]:
    kind = text(mistake.kind, "red" if mistake.kind == "wrong merge" else "yellow")
    kind.no_wrap = True
    sides = ((mistake.left, mistake.left_mention), (mistake.right, mistake.right_mention))
    names = [line(name, key and text(f" in {key[0]}", "dim")) for name, key in sides]
    return [kind, *names, mistake.left_mention and mistake.pairs, text(mistake.cause, "dim")]


def _print_tuning(tuning: "Tuning") -> None:
    say(text(counted(tuning.labels, "label"), "bold"), text(f"; {_MEASURES[tuning.measure]} figures", "dim"))
    say()
    for row in chart(tuning.curve, tuning.join, min(console().width, 110)) if tuning.curve else ():
        say(row)
    say()
    if point := tuning.chosen:
        bands = line("Join from ", text(tuning.join, "bold"), ", review from ", text(tuning.review, "bold"))
        say(bands, f": precision {point.precision:.3f}, recall {point.recall:.3f}")


def _out_of_reach(tuning: "Tuning") -> str:
    from neo4j_er.evaluation.bands import LEAST_OF_A_KIND, supported

    best = max(supported(tuning.curve), key=lambda point: (point.precision, point.recall), default=None)
    found = (
        f"the best is {best.precision:.3f}, from {best.threshold}, with a recall of {best.recall:.3f}"
        if best
        else f"no threshold joins as many as {LEAST_OF_A_KIND} of them"
    )
    return f"a precision of {tuning.wanted:g} is out of reach on these labels: {found}. No config was written"


def _write(tuning: "Tuning", path: Path) -> None:
    import tomli_w

    comment = f"# The bands were tuned for a precision of {tuning.wanted:g} on {tuning.labels:,} labels.\n"
    try:
        path.write_text(comment + tomli_w.dumps(tuning.overrides or {}), "utf-8")
    except OSError as error:
        raise InputError(f"{path}: cannot be written: {error.strerror}") from None
