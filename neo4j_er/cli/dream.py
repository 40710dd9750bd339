"""`dream` and `undo`."""

from typing import TYPE_CHECKING

from neo4j_er.cli.options import DEFAULTS, Options
from neo4j_er.cli.output import print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import counted, heading, ident, line, say, suggest, text, warn
from neo4j_er.cli.views import score

if TYPE_CHECKING:
    from neo4j_er.results import Run

_CHANGES_SHOWN = 20


def dream(*, dry_run: bool = False, all: bool = False, options: Options = DEFAULTS) -> None:
    """Revisit what is new or changed, with all the evidence.

    It also applies the answers that were given in Cypher.

    Args:
        dry_run: Say what would change, and change nothing.
        all: Revisit every entity.
    """
    with options.connect() as er:
        run = er.dream(dry_run, all=all)
    for refusal in run.refused:
        warn("refused", refusal)
    if options.json:
        return print_json(run)
    changed = run.merged or run.detached or run.queued or run.unqueued or run.answered
    outcome = "" if changed else f" Nothing {'would change' if dry_run else 'changed'}."
    say(
        text("Dry run. " if dry_run else "", "yellow"),
        f"Revisited {counted(run.visited, 'entity', 'entities')}.",
        outcome,
    )
    _print_changes(run)
    if dry_run:
        return suggest(*[("Apply", options.command("dream", *["--all"] * all))] * bool(changed))
    steps = [("Review", options.command("pending"))] if run.queued else []
    steps += [("Undo", options.command("undo", run.id))] if run.merged or run.detached else []
    return suggest(*steps)


def undo(run: str, /, *, options: Options = DEFAULTS) -> None:
    """Take a whole dream or adopt run back.

    Args:
        run: The id that `dream` or `adopt` printed.
    """
    with options.connect() as er:
        undone = er.undo(run)
    for refusal in undone.refused:
        warn("refused", refusal)
    if options.json:
        return print_json(undone)
    if run.startswith("a-"):
        nodes = counted(undone.visited, "node")
        return say(f"Gave {nodes} back to the host, {len(undone.detached):,} of them merged away before.")
    say("Took back the run ", ident(run), ".")
    _print_changes(undone)
    return suggest(("Review its pairs", options.command("pending")))


def _print_changes(run: "Run") -> None:
    kinds = (("merged", run.merged), ("taken apart", run.detached), ("queued for review", run.queued))
    for verb, changes in kinds:
        if changes:
            heading(f"{counted(len(changes), 'pair')} {'would be ' * run.dry_run}{verb}")
            shown = changes[:_CHANGES_SHOWN]
            table(
                [
                    (
                        score(c.confidence),
                        line(c.name, text(" and ", "dim"), c.other_name),
                        ident(c.entity),
                        ident(c.other),
                    )
                    for c in shown
                ],
                indent=2,
                lead=2,
            )
            if len(changes) > len(shown):
                say(text(f"  and {len(changes) - len(shown):,} more, which --json lists", "dim"))
    if run.unqueued:
        heading(f"{counted(run.unqueued, 'pair')} {'would be ' * run.dry_run}taken off the queue")
    if run.answered:
        heading(f"{counted(run.answered, 'answer')} given in Cypher {'would be ' * run.dry_run}applied")
