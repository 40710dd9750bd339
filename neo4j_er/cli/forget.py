"""`forget`."""

import sys
from typing import Annotated

from cyclopts import Parameter

from neo4j_er.cli.options import DEFAULTS, Options
from neo4j_er.cli.output import print_json
from neo4j_er.cli.terminal import counted, escaped, say
from neo4j_er.errors import Error, InputError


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
