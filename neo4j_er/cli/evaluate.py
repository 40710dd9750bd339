"""`evaluate`."""

from itertools import groupby, islice
from typing import TYPE_CHECKING

from neo4j_er.cli.options import DEFAULTS, Documents, Options
from neo4j_er.cli.output import print_json
from neo4j_er.cli.reader import USUAL, Reader
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import Cell, counted, heading, line, say, text, working
from neo4j_er.cli.views import MEASURES
from neo4j_er.errors import Error, InputError

if TYPE_CHECKING:
    from neo4j_er.evaluation.reports import Evaluation, Mistake

_SHOWN_OF_A_KIND = 8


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
    with options.connect() as er, working("Evaluating"):
        corpus = reader.read(documents) if documents else None
        result = er.evaluate(labels, corpus, encoding=reader.encoding)
    print_json(result) if options.json else _print_evaluation(result)
    shortfalls = [
        f"{MEASURES[result.measure]} {name} is {getattr(result, name):.4f}, below --min-{name} {least:g}"
        for name, least in gates.items()
        if getattr(result, name) < least
    ]
    if shortfalls:
        raise Error("; ".join(shortfalls))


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
            for cell in (MEASURES[measure], f"{p:.3f}", f"{r:.3f}")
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
