"""`resolve` and `find`."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from cyclopts import Parameter
from rich.text import Text

from neo4j_er.cli.options import DEFAULTS, Options, assigned
from neo4j_er.cli.output import print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import excerpt, ident, say, suggest
from neo4j_er.cli.views import named, print_entity, score
from neo4j_er.errors import quoted


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Details:
    """What a mention may say besides its name."""

    type: Annotated[str | None, Parameter(help="Such as Person or Organization.")] = None
    description: Annotated[str | None, Parameter(help="What the thing is.")] = None
    context: Annotated[str | None, Parameter(help="Where it came up.")] = None
    alias: Annotated[list[str], Parameter(help="Another name. Repeatable.")] = field(default_factory=list)
    key: Annotated[list[str], Parameter(help="An identifier, as KIND=VALUE. Repeatable.")] = field(
        default_factory=list
    )
    property: Annotated[list[str], Parameter(help="A fact, as NAME=VALUE. Repeatable.")] = field(
        default_factory=list
    )

    def given(self) -> dict[str, Any]:
        properties = {n: v[0] if len(v) == 1 else v for n, v in assigned("--property", self.property).items()}
        fields = {
            "type": self.type,
            "description": self.description,
            "context": self.context,
            "aliases": self.alias,
            "keys": assigned("--key", self.key),
            "properties": properties,
        }
        return {name: value for name, value in fields.items() if value}


_NO_DETAILS = Details()


def resolve(
    name: str, /, *, source: str | None = None, details: Details = _NO_DETAILS, options: Options = DEFAULTS
) -> None:
    """Find or create the entity for one mention.

    Args:
        name: The name as it was written.
        source: The source to add the mention to.
    """
    given = details.given()
    with options.connect() as er:
        entity = er.resolve(name, source=source, **given)
    print_json(entity) if options.json else print_entity(entity)


def find(
    name: str, /, *, limit: int = 10, details: Details = _NO_DETAILS, options: Options = DEFAULTS
) -> None:
    """List the entities that a name may mean.

    Args:
        name: Any variant of the name.
        limit: The most entities to list.
    """
    given = details.given()
    with options.connect() as er:
        matches = er.find(name, limit=limit, **given)
    if options.json:
        return print_json(matches)
    if not matches:
        return say(f"Nothing matches {quoted(name)} in tenant {er.tenant!r}.")
    rows = [
        (
            score(m.confidence),
            ident(m.entity.id),
            named(m.entity),
            m.entity.mention_count,
            _gist(m.entity.aliases, m.entity.description),
        )
        for m in matches
    ]
    table(rows, ("score", "entity", "name", "mentions", "about"), lead=4)
    return suggest(("See the first", options.command("show", matches[0].entity.id)))


def _gist(aliases: list[str], description: str | None) -> Text:
    return excerpt(description or " · ".join(aliases), 80)
