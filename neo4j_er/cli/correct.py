"""`merge`, `split`, `rename` and `drop-alias`."""

from typing import TYPE_CHECKING

from neo4j_er.cli.names import entity_id, is_id
from neo4j_er.cli.options import DEFAULTS, Actor, Note, Options
from neo4j_er.cli.output import print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import counted, heading, ident, say, suggest, text
from neo4j_er.cli.views import fact_cells, named, print_entity, print_revoked, said
from neo4j_er.errors import InputError, quoted

if TYPE_CHECKING:
    from neo4j_er.results import EntityDetails


def merge(a: str, b: str, /, *, actor: Actor = None, note: Note = None, options: Options = DEFAULTS) -> None:
    """Make two entities one.

    Args:
        a: An entity's id or exact name.
        b: The other's.
    """
    with options.connect() as er:
        event = er.merge(entity_id(er, a), entity_id(er, b), actor=actor, note=note)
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
    dry_run: bool = False,
    actor: Actor = None,
    note: Note = None,
    options: Options = DEFAULTS,
) -> None:
    """Undo a merge or join, or take mentions out of an entity.

    The halves never rejoin on their own.

    Args:
        id: The id of a merge or join, as `history` lists it; with --source or --mention, an entity's
            id or exact name.
        source: Take out all that this source said. Repeatable.
        mention: Take out this mention, given as SOURCE ID. Repeatable.
        dry_run: Show the two halves, and change nothing.
    """
    with options.connect() as er:
        if source or mention:
            id = entity_id(er, id)
        elif not is_id(er, id):
            raise InputError(
                f"to split {quoted(id)}, say what leaves with --source or --mention; `show` lists them"
            )
        result = er.split(id, mention or (), sources=source or (), actor=actor, note=note, dry_run=dry_run)
        if options.json:
            return print_json(result)
        if dry_run:
            return _print_preview(result.preview)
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
    if result.queued:
        say(f"{counted(result.queued, 'later mention')} matched both halves, and went to review.")
        steps += [("Say where they belong", options.command("pending", "--about", result.kept))]
    return suggest(*steps)


def _print_preview(halves: list["EntityDetails"]) -> None:
    say(text("Dry run. ", "yellow"), "Nothing changed.")
    for title, half in zip(("Would stay", "Would leave"), halves, strict=True):
        heading(title)
        say(named(half), text(f"  {counted(half.mention_count, 'mention')}", "dim"))
        table([(text(mention.source, "dim"), said(mention)) for mention in half.mentions], indent=2)
        table([fact_cells(fact)[:2] for fact in half.facts], indent=2)


def rename(entity: str, name: str, /, *, options: Options = DEFAULTS) -> None:
    """Give an entity a name that later mentions do not change.

    Args:
        entity: The entity's id or exact name.
        name: Its new name.
    """
    with options.connect() as er:
        renamed = er.rename(entity_id(er, entity), name)
    print_json(renamed) if options.json else print_entity(renamed)


def drop_alias(entity: str, alias: str, /, *, options: Options = DEFAULTS) -> None:
    """Keep a name out of an entity's aliases for good.

    Args:
        entity: The entity's id or exact name.
        alias: The name to drop. The mentions that use it stay.
    """
    with options.connect() as er:
        changed = er.drop_alias(entity_id(er, entity), alias)
    print_json(changed) if options.json else print_entity(changed)
