"""`verdicts`, `revoke` and `retract`."""

from typing import TYPE_CHECKING

from neo4j_er.cli.names import names_of
from neo4j_er.cli.options import DEFAULTS, Actor, Note, Options, flags
from neo4j_er.cli.output import print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import counted, ident, moment, say, suggest
from neo4j_er.errors import Conflict, InputError

if TYPE_CHECKING:
    from neo4j_er.results import Verdict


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
        names = names_of(er, (side for verdict in found for side in (verdict.left, verdict.right)))
    if not found:
        return say(f"No such verdict is in force in tenant {er.tenant!r}.")
    table([(ident(v.id), moment(v.at), v.actor, _claim(v, names), v.note) for v in found], lead=3)
    if by is None:
        return suggest(("Take the latest back", options.command("retract", found[0].id)))
    return suggest(("Take them all back", options.command("retract", *flags(by=by))))


def _claim(verdict: "Verdict", names: dict[str, list[str]]) -> str:
    left, right = (names.get(side, [side])[0] for side in (verdict.left, verdict.right))
    return f"{left} {'is' if verdict.same else 'is not'} {right}"


def revoke(verdict: str, /, *, actor: Actor = None, note: Note = None, options: Options = DEFAULTS) -> None:
    """Lift a verdict, and move no mention.

    Args:
        verdict: The verdict's id, as `verdicts` lists it.
    """
    with options.connect() as er:
        revoked = er.revoke(verdict, actor=actor, note=note)
    if options.json:
        return print_json(revoked)
    say("Revoked the verdict ", ident(revoked.id), ". No mention moved.")
    if revoked.same:
        return suggest(("Find the merge to split", options.command("history", revoked.left)))
    return suggest(("Weigh the pair again", options.command("dream")))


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
