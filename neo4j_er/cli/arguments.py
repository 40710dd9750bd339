"""A name where a command takes an entity's id."""

from typing import TYPE_CHECKING

from neo4j_er.cli.terminal import counted, escaped
from neo4j_er.errors import InputError, NotFound, quoted

if TYPE_CHECKING:
    from neo4j_er.resolver import Resolver


def entity_id(er: "Resolver", given: str) -> str:
    """An id as it is, or that of the one entity with exactly this name or alias. It never guesses."""
    from neo4j_er.ids import Ids

    if Ids(er.tenant).is_id(given):
        return given
    near = [found.entity for found in er.find(given)]
    called = [e for e in near if given.casefold() in (name.casefold() for name in (e.name, *e.aliases))]
    if len(called) == 1:
        return called[0].id
    choices = "".join(
        f"\n  {e.id}  {escaped(e)}, {counted(e.mention_count, 'mention')}" for e in called or near
    )
    if called:
        raise InputError(f"Several entities are called {quoted(given)}. Give the id of one:{choices}")
    remedy = f"These come close:{choices}" if near else "`search` finds parts of names."
    raise NotFound(f"No entity of tenant {quoted(er.tenant)} has the id or name {quoted(given)}. {remedy}")
