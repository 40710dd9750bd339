"""`search`, `overview`, `verdicts` and `retract`."""

from neo4j_er.cli.options import DEFAULTS, Actor, Note, Options, flags
from neo4j_er.cli.output import print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import counted, ident, moment, say, suggest, text
from neo4j_er.cli.views import named, score
from neo4j_er.errors import Conflict, InputError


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
        table([(ident(j.id), score(j.confidence), f"{j.name} → {j.entity_name}") for j in joins], indent=2)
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
    return None


def verdicts(*, by: str | None = None, limit: int | None = None, options: Options = DEFAULTS) -> None:
    """List the verdicts in force, the latest first.

    Args:
        by: Only those of this actor.
        limit: The most to list.
    """
    with options.connect() as er:
        found = er.verdicts(by, limit=limit)
    if options.json:
        return print_json(found)
    if not found:
        return say("No such verdict is in force.")
    table([(ident(v.id), moment(v.at), "same" if v.same else "different", v.actor, v.note) for v in found])
    if by is None:
        return suggest(("Take the latest back", options.command("retract", found[0].id)))
    return suggest(("Take them all back", options.command("retract", *flags(by=by))))


def retract(
    verdict: str | None = None,
    /,
    *,
    by: str | None = None,
    actor: Actor = None,
    note: Note = None,
    options: Options = DEFAULTS,
) -> None:
    """Take a verdict back with its merge, and queue the pair again.

    Args:
        verdict: The verdict's id, as `verdicts` lists it.
        by: Take back every verdict of this actor instead.
    """
    if (verdict is None) == (by is None):
        raise InputError("retract takes a verdict's id, or --by with an actor's name")
    retracted, refused = [], []
    with options.connect() as er:
        for id in [given.id for given in er.verdicts(by)] if verdict is None else [verdict]:
            try:
                retracted.append(er.retract(id, actor=actor, note=note))
            except Conflict as error:
                refused.append(f"{id}: {error}")
    if options.json:
        print_json(retracted)
    else:
        say(f"Retracted {counted(len(retracted), 'verdict')}.")
    if refused:
        raise Conflict("\n  ".join([f"{counted(len(refused), 'verdict')} could not be retracted:", *refused]))
