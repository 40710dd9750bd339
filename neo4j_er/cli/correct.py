"""`merge`, `split`, `rename`, `drop-alias` and `forget`."""

import sys
from typing import Annotated

from cyclopts import Parameter

from neo4j_er.cli.options import DEFAULTS, Actor, Note, Options
from neo4j_er.cli.output import print_json
from neo4j_er.cli.terminal import counted, escaped, ident, say, suggest, text
from neo4j_er.cli.views import named, print_entity, print_revoked
from neo4j_er.errors import Error, InputError


def merge(a: str, b: str, /, *, actor: Actor = None, note: Note = None, options: Options = DEFAULTS) -> None:
    """Make two entities one.

    Args:
        a: An entity's id.
        b: The other's id.
    """
    with options.connect() as er:
        event = er.merge(a, b, actor=actor, note=note)
        if options.json:
            return print_json(event)
        survivor = er.show(event.survivor, limit=0)
    say(text("Merged ", "green"), ident(event.absorbed), " into ", named(survivor), " ", ident(survivor.id))
    print_revoked(event.revoked)
    return suggest(("Undo", options.command("split", event.id)))


def split(
    id: str,
    /,
    *,
    source: list[str] | None = None,
    mention: list[tuple[str, str]] | None = None,
    actor: Actor = None,
    note: Note = None,
    options: Options = DEFAULTS,
) -> None:
    """Undo a merge or join, or take mentions out of an entity.

    The halves never rejoin on their own.

    Args:
        id: The id of a merge or join, as `history` lists it; with --source or --mention, an entity's id.
        source: Take out all that this source said. Repeatable.
        mention: Take out this mention, given as SOURCE ID. Repeatable.
    """
    with options.connect() as er:
        result = er.split(id, mention or (), sources=source or (), actor=actor, note=note)
        if options.json:
            return print_json(result)
        kept, left = er.show(result.kept, limit=0), er.show(result.entity, limit=0)
    say(
        text("Took ", "green"),
        counted(len(result.mentions), "mention"),
        " out of ",
        named(kept),
        " ",
        ident(kept.id),
    )
    say("  into ", named(left), " ", ident(left.id))
    print_revoked(result.revoked)
    steps = [("Undo", options.command("merge", result.kept, result.entity))]
    if result.tied:
        say(f"{counted(result.tied, 'later mention')} matched both halves, and stayed.")
        steps += [("Queue them for review", options.command("dream"))]
    return suggest(*steps)


def rename(entity: str, name: str, /, *, options: Options = DEFAULTS) -> None:
    """Give an entity a name that later mentions do not change.

    Args:
        entity: The entity's id.
        name: Its new name.
    """
    with options.connect() as er:
        renamed = er.rename(entity, name)
    print_json(renamed) if options.json else print_entity(renamed)


def drop_alias(entity: str, alias: str, /, *, options: Options = DEFAULTS) -> None:
    """Keep a name out of an entity's aliases for good.

    Args:
        entity: The entity's id.
        alias: The name to drop. The mentions that use it stay.
    """
    with options.connect() as er:
        changed = er.drop_alias(entity, alias)
    print_json(changed) if options.json else print_entity(changed)


def forget(
    *,
    source: str | None = None,
    prefix: str | None = None,
    entity: str | None = None,
    everything: bool = False,
    delete_adopted: bool = False,
    yes: Annotated[bool, Parameter(alias="-y")] = False,
    options: Options = DEFAULTS,
) -> None:
    """Erase a source, an entity or the whole tenant, for good.

    Args:
        source: Erase all that this source said.
        prefix: Erase every source whose id starts with this.
        entity: Erase every mention of the entity with this id.
        everything: Erase the tenant.
        delete_adopted: Delete adopted nodes too, instead of giving them back to their host.
        yes: Do not ask first.
    """
    if sum(choice is not None for choice in (source, prefix, entity)) + everything != 1:
        raise InputError("forget takes exactly one of --source, --prefix, --entity and --everything")
    if not (yes or sys.stdin.isatty()):
        raise InputError("forget cannot be undone, and there is no terminal to ask at; add --yes")
    with options.connect() as er:
        if not yes:
            if entity is not None:
                doomed = er.show(entity, limit=0)
                what = f"{counted(doomed.mention_count, 'mention')} of {doomed.name!r}"
            elif everything:
                what = f"everything ({counted(er.stats().sources, 'source')})"
            else:
                what = (
                    f"the source {source!r}"
                    if prefix is None
                    else f"every source that starts with {prefix!r}"
                )
            what += ", adopted nodes included," * delete_adopted
            _confirm(f"Erase {what} in the tenant {er.tenant!r}? This cannot be undone.")
        erased = er.forget(
            source=source, prefix=prefix, entity=entity, everything=everything, delete_adopted=delete_adopted
        )
    if options.json:
        return print_json(erased)
    sources, mentions = counted(erased.sources, "source"), counted(erased.mentions, "mention")
    return say(f"Erased {sources}, {mentions} and {counted(erased.entities, 'entity', 'entities')}.")


def _confirm(question: str) -> None:
    print(escaped(question), "[y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().casefold() not in ("y", "yes"):
        raise Error("nothing was erased")
