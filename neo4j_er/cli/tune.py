"""`tune`."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from cyclopts import Parameter

from neo4j_er.cli.chart import chart
from neo4j_er.cli.options import DEFAULTS, Documents, Options
from neo4j_er.cli.output import print_json
from neo4j_er.cli.reader import USUAL, Reader
from neo4j_er.cli.terminal import console, counted, line, say, suggest, text, warn, working
from neo4j_er.cli.views import MEASURES
from neo4j_er.errors import Error, InputError

if TYPE_CHECKING:
    from neo4j_er.evaluation.reports import Tuning

_TUNED = "tuned.toml"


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
    with options.connect() as er, working("Tuning"):
        corpus = reader.read(documents) if documents else None
        tuning = er.tune(labels, corpus, precision=precision, encoding=reader.encoding)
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


def _print_tuning(tuning: "Tuning") -> None:
    say(text(counted(tuning.labels, "label"), "bold"), text(f"; {MEASURES[tuning.measure]} figures", "dim"))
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
