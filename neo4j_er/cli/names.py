"""People think in names and the verbs in ids: from each to the other."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from neo4j_er.cli.terminal import counted, escaped
from neo4j_er.errors import InputError, NotFound, quoted

if TYPE_CHECKING:
    from neo4j_er.resolver import Resolver

_NAMES = """CYPHER 5 UNWIND $ids AS id
CALL (id) { MATCH (n:Entity {er_id: id}) RETURN n UNION MATCH (n:Tombstone {er_id: id}) RETURN n }
WITH id, n WHERE n.name IS NOT NULL
RETURN id, [n.name] + coalesce(n.aliases[..1], []) AS names"""


def is_id(er: "Resolver", given: str) -> bool:
    from neo4j_er.ids import Ids

    return Ids(er.tenant).is_id(given)


def entity_id(er: "Resolver", given: str) -> str:
    """An id as it is, or that of the one entity with exactly this name or alias. It never guesses."""
    if is_id(er, given):
        return given
    near = [found.entity for found in er.find(given)]
    called = [e for e in near if given.casefold() in (name.casefold() for name in (e.name, *e.aliases))]
    if len(called) == 1:
        return called[0].id
    choices = "".join(f"\n  {_choice(er, entity.id)}" for entity in called or near)
    if called:
        raise InputError(f"Several entities are called {quoted(given)}. Give the id of one:{choices}")
    remedy = f"These come close:{choices}" if near else "`search` finds parts of names."
    raise NotFound(f"No entity of tenant {quoted(er.tenant)} has the id or name {quoted(given)}. {remedy}")


def _choice(er: "Resolver", id: str) -> str:
    """With a source, which tells namesakes apart."""
    entity = er.show(id, limit=1)
    kind = f" ({entity.type})" if entity.type else ""
    mentions = f"{counted(entity.mention_count, 'mention')}, as in {entity.mentions[0].source}"
    return escaped(f"{id}  {entity.name}{kind}, {mentions}")


def names_of(er: "Resolver", ids: Iterable[str | None]) -> dict[str, list[str]]:
    """Each entity's name and first alias. A merged-away one has the name that it had, and a gone one none."""
    return {row["id"]: row["names"] for row in er.cypher(_NAMES, ids=list({id for id in ids if id}))}
