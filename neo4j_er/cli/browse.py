"""`search` and `overview`."""

from neo4j_er.cli.options import DEFAULTS, Options
from neo4j_er.cli.output import print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import counted, ident, line, moment, say, suggest, text
from neo4j_er.cli.views import named, score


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
        return say("No name or alias has those words.")
    return table([(ident(e.id), named(e), counted(e.mention_count, "mention")) for e in found])


def overview(*, limit: int = 10, options: Options = DEFAULTS) -> None:
    """List the largest entities, the least certain joins and the latest runs.

    Args:
        limit: The most to list of each.
    """
    with options.connect() as er:
        found = er.overview(limit=limit)
    if options.json:
        return print_json(found)
    say(text("Largest entities" if found.largest else "The tenant has no entities.", "bold"))
    table([(ident(e.id), named(e), counted(e.mention_count, "mention")) for e in found.largest], indent=2)
    if joins := found.weakest_joins:
        say(text("Least certain joins", "bold"))
        rows = [
            (ident(j.id), score(j.confidence), line(j.name, text(f" in {j.source} → ", "dim"), j.entity_name))
            for j in joins
        ]
        table(rows, indent=2)
    if found.runs:
        say(text("Latest runs", "bold"))
        table(
            [
                (
                    ident(r.id),
                    moment(r.at),
                    f"{r.merged:,} merged, {r.detached:,} detached, {r.undone:,} undone",
                )
                for r in found.runs
            ],
            indent=2,
        )
    steps = [("Why one joined", options.command("explain", join.id)) for join in joins[:1]]
    steps += [("Undo a join", options.command("split", "JOIN"))] if joins else []
    return suggest(*steps)
