"""`adopt`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Group, Parameter

from neo4j_er.cli.options import DEFAULTS, Options, flags
from neo4j_er.cli.output import print_csv, print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import console, counted, escaped, heading, ident, line, say, suggest, text, warn
from neo4j_er.cli.views import score
from neo4j_er.errors import InputError

if TYPE_CHECKING:
    from neo4j_er.results import Adoption

_SHOWN = 10
_NAMES_SHOWN = 6
_COLUMNS = ("action", "confidence", "name", "other_name", "entity", "other", "event")


@Parameter(name="*", group=Group("A profile of your own, or changes to the one named", sort_key=0))
@dataclass(frozen=True, kw_only=True)
class Fields:
    label: Annotated[str | None, Parameter(help="The label of the nodes to adopt.")] = None
    name_property: Annotated[str | None, Parameter(help='Their name, if not in "name".')] = None
    type_property: Annotated[str | None, Parameter(help="Their type, if not a label.")] = None
    description_property: Annotated[str | None, Parameter(help="What they are.")] = None
    aliases_property: Annotated[str | None, Parameter(help="Their other names.")] = None
    group_property: Annotated[str | None, Parameter(help="Their tenant.")] = None
    provenance: Annotated[str | None, Parameter(help="The type of their edges to chunks.")] = None
    chunk_label: Annotated[str | None, Parameter(help="The label of the chunks.")] = None
    text_property: Annotated[str | None, Parameter(help='A chunk\'s text, if not in "text".')] = None

    def given(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value is not None}


_NO_FIELDS = Fields()


def adopt(
    profile: str | None = None,
    /,
    *,
    dry_run: bool = False,
    csv: bool = False,
    fields: Fields = _NO_FIELDS,
    options: Options = DEFAULTS,
) -> None:
    """Resolve a graph that another library wrote, in place.

    Run again, it finishes an interrupted run and takes the nodes written since.

    Args:
        profile: graphrag, langchain, llamaindex, graphiti or a .toml file.
        dry_run: Say what would change, and change nothing.
        csv: Print every merge, the least certain first, then every pair for review.
    """
    if csv and options.json:
        raise InputError("adopt takes one of --csv and --json")
    wanted = _profile(profile, fields.given())
    with options.connect() as er, _progress() as advance:
        run = er.adopt(wanted, dry_run, progress=advance)
    if run.note and run.adopted:
        warn("note", run.note)
    if options.json:
        return print_json(run)
    if csv:
        if run.adopted and not dry_run:
            warn("undo", options.command("undo", run.id))
        return _print_sheet(run)
    _print_counts(run)
    _print_merges(run)
    again = flags(**{name.replace("_", "-"): value for name, value in fields.given().items()})
    return _suggest(run, [*filter(None, [profile]), *again], options)


def _profile(named: str | None, given: dict[str, Any]) -> dict[str, Any]:
    if "label" in given:
        given |= {"labels": [given.pop("label")], "labels_optional": False}
    elif named is None:
        raise InputError("adopt needs graphrag, langchain, llamaindex, graphiti, a .toml file or --label")
    return given if named is None else given | {"extends": named}


@contextmanager
def _progress() -> Iterator[Callable[[int, int], None]]:
    from rich.progress import Progress

    with Progress(console=console(stderr=True), transient=True, disable=not sys.stderr.isatty()) as bar:
        task = bar.add_task("Adopting", total=None)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _print_sheet(run: "Adoption") -> None:
    from neo4j_er.formats.cells import guarded

    rows = (
        (action, c.confidence, c.name, c.other_name, c.entity, c.other, c.event or "")
        for action, changes in (("merge", run.merged), ("review", run.queued))
        for c in changes
    )
    print_csv(_COLUMNS, ([guarded(escaped(cell)) for cell in row] for row in rows))


def _print_counts(run: "Adoption") -> None:
    lead = text("Dry run. " if run.dry_run else "Finished an interrupted run. " * run.resumed, "yellow")
    if not run.visited:
        return say(lead, "Found no node of this profile that is not adopted yet.")
    spread = f" into {len(run.tenants):,} tenants" if len(run.tenants) > 1 else ""
    say(
        lead,
        "Would adopt " if run.dry_run else "Adopted ",
        text(counted(run.adopted, "node"), "bold"),
        spread,
    )
    reasons = ", ".join(f"{reason}: {number:,}" for reason, number in run.skipped.items())
    counts = [
        ("become entities", run.adopted - len(run.merged), ""),
        ("merged away", len(run.merged), ""),
        ("pairs for review", len(run.queued), ""),
        ("skipped", sum(run.skipped.values()), reasons),
    ]
    return table([(what, number, text(why, "dim")) for what, number, why in counts if number], indent=2)


def _print_merges(run: "Adoption") -> None:
    if not run.merged:
        return
    heading("Largest clusters")
    table(
        [(cluster.size, " | ".join(cluster.names[:_NAMES_SHOWN])) for cluster in run.largest[:_SHOWN]],
        indent=2,
    )
    heading("Least certain merges")
    rows = [
        (score(c.confidence), line(c.other_name, text(" into ", "dim"), c.name), ident(c.event))
        for c in run.merged[:_SHOWN]
    ]
    table(rows, indent=2, lead=2)


def _suggest(run: "Adoption", words: list[str], options: Options) -> None:
    if run.dry_run:
        steps = [("List all", options.command("adopt", *words, "--dry-run", "--csv"))] * bool(run.merged)
        return suggest(*steps, *[("Apply", options.command("adopt", *words))] * bool(run.adopted))
    scoped = (
        replace(options, tenant=max(run.tenants, key=run.tenants.__getitem__)) if run.tenants else options
    )
    steps = [("Revisit with all the evidence", scoped.command("dream"))] * bool(run.adopted)
    steps += [("Review", scoped.command("pending"))] * bool(run.queued)
    return suggest(*steps, *[("Undo", options.command("undo", run.id))] * bool(run.adopted or run.resumed))
