"""`search` and `overview`."""

from typing import TYPE_CHECKING

from neo4j_er.cli.options import DEFAULTS, Options
from neo4j_er.cli.output import print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import counted, heading, ident, line, moment, say, suggest, text
from neo4j_er.cli.views import named, score

if TYPE_CHECKING:
    from neo4j_er.results import Entity


def search(words: str, /, *, limit: int = 20, options: Options = DEFAULTS) -> None:
    """List entities by any part of a name or alias.

    Args:
        words: Each must occur in a name or alias.
        limit: The most entities to list.
    """
    with options.connect() as er:
        found = er.search(words, limit=limit)
    if options.json:
        return print_json(found)
    if not found:
        return say(f"No name or alias in tenant {er.tenant!r} has those words.")
    return _print_entities(found)


def overview(*, limit: int = 10, options: Options = DEFAULTS) -> None:
    """List the largest entities, the least certain joins and the latest runs.

    Args:
        limit: The most to list of each.
    """
    with options.connect() as er:
        found = er.overview(limit=limit)
    if options.json:
        return print_json(found)
    say(text("Largest entities" if found.largest else f"Tenant {er.tenant!r} has no entities.", "bold"))
    _print_entities(found.largest, indent=2)
    if joins := found.weakest_joins:
        heading("Least certain joins")
        rows = [
            (ident(j.id), score(j.confidence), line(j.name, text(f" in {j.source} → ", "dim"), j.entity_name))
            for j in joins
        ]
        table(rows, indent=2)
    if found.runs:
        heading("Latest runs")
        counts = "{0.merged:,} merged, {0.detached:,} detached, {0.undone:,} undone"
        table([(ident(run.id), moment(run.at), counts.format(run)) for run in found.runs], indent=2)
    steps = [("Why one joined", options.command("explain", join.id)) for join in joins[:1]]
    steps += [("Undo a join", options.command("split", "JOIN"))] if joins else []
    return suggest(*steps)


def _print_entities(entities: list["Entity"], indent: int = 0) -> None:
    table([(ident(e.id), named(e), counted(e.mention_count, "mention")) for e in entities], indent=indent)
