"""`resolve`, `find`, `show`, `explain` and `history`."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter
from rich.text import Text

from neo4j_er.cli.options import DEFAULTS, Options, assigned
from neo4j_er.cli.output import print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import (
    Cell,
    counted,
    excerpt,
    heading,
    ident,
    line,
    moment,
    say,
    suggest,
    text,
)
from neo4j_er.cli.views import named, plain, print_entity, print_evidence, said, score
from neo4j_er.errors import InputError, quoted

if TYPE_CHECKING:
    from neo4j_er.results import EntityDetails, Event, Fact

_EVENTS_A_PAGE = 100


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
        return say(f"Nothing matches {quoted(name)}.")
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


def show(entity: str, /, *, limit: int = 20, options: Options = DEFAULTS) -> None:
    """Show an entity with its facts and mentions.

    Args:
        entity: The entity's id.
        limit: The most facts, and the most mentions, to show.
    """
    with options.connect() as er:
        details = er.show(entity, limit=limit)
    print_json(details) if options.json else _print_details(details, options)


def explain(
    id: str | None = None,
    other: str | None = None,
    /,
    *,
    mention: tuple[str, str] | None = None,
    options: Options = DEFAULTS,
) -> None:
    """Show the evidence for two entities, or for a mention's join.

    Args:
        id: An entity's id, or that of a join.
        other: The other entity's id.
        mention: A mention, as SOURCE ID.
    """
    subject = mention or id
    if subject is None or (mention and id):
        raise InputError("explain takes two entity ids, or the id of a join, or --mention SOURCE ID")
    with options.connect() as er:
        explanation = er.explain(subject, other)
        if options.json:
            return print_json(explanation)
        sides = [er.show(side, limit=0) for side in (explanation.left, explanation.right)[other is None :]]
    if other is None:
        say("The mention ", ident(explanation.left), ", in")
    table([(named(side), ident(side.id)) for side in sides])
    say()
    print_evidence(explanation.evidence)
    rows: list[tuple[str, Cell]] = [
        ("veto", explanation.veto and text(explanation.veto, "red")),
        ("verdict", explanation.verdict and ident(explanation.verdict)),
        ("confidence", score(explanation.confidence)),
        ("outcome", text(explanation.outcome, "bold")),
        ("algorithm", explanation.algorithm),
    ]
    say()
    return table([(text(label, "dim"), value) for label, value in rows if value], indent=2)


def history(
    entity: str | None = None,
    /,
    *,
    since: str | None = None,
    limit: int | None = None,
    options: Options = DEFAULTS,
) -> None:
    """List joins, merges, splits and verdicts, oldest first.

    Args:
        entity: Only the events of this entity.
        since: Only those after this event's id, or this ISO 8601 time.
        limit: The most events to list; by default 100, or all with --json.
    """
    page = _EVENTS_A_PAGE if limit is None and not options.json else limit
    with options.connect() as er:
        events = er.history(entity, since, limit=page)
    if options.json:
        return print_json(events)
    if not events:
        return say("No events.")
    rows = [
        (
            moment(e.at),
            _kind(e),
            ident(e.id),
            score(e.score),
            _what(e),
            None if entity or e.other else ident(e.entity),
        )
        for e in events
    ]
    table(rows, ("when", "kind", "event", "score", "what", "entity"), lead=4)
    steps = [("Undo a join or merge", options.command("split", "EVENT"))]
    if len(events) == page:
        steps += [
            ("Later events", options.command("history", *filter(None, [entity]), "--since", events[-1].id))
        ]
    return suggest(*steps)


def _kind(event: "Event") -> Text:
    return Text(event.kind, "dim strike" if event.undone else "bold", no_wrap=True)


def _what(event: "Event") -> Text:
    parts = [
        event.name and line(event.name, text(f" in {event.source}", "dim")),
        event.other and Text(" and ").join(map(ident, dict.fromkeys((event.entity, event.other)))),
        event.actor and text(f"by {event.actor}", "dim"),
        event.note and text(event.note, "italic"),
        text("(undone)", "yellow") if event.undone else None,
    ]
    return Text(" ").join(part for part in parts if isinstance(part, Text))


def _print_details(details: "EntityDetails", options: Options) -> None:
    print_entity(details)
    if details.other_values:
        heading("Other values")
        values = details.other_values.items()
        table([(n, plain(o.value), text(o.source, "dim")) for n, others in values for o in others], indent=2)
    if details.facts:
        heading("Facts")
        table([_fact(fact) for fact in details.facts], indent=2, lead=3)
    if details.mentions:
        shown = len(details.mentions)
        heading(
            "Mentions"
            if shown == details.mention_count
            else f"Mentions ({shown} of {details.mention_count:,})"
        )
        table(
            [(ident(m.id), line(m.name, text(f" in {m.source}", "dim")), said(m)) for m in details.mentions],
            indent=2,
            lead=2,
        )
    if len(details.mentions) > 1:
        latest = max(mention.id for mention in details.mentions)
        suggest(
            ("Why one joined", options.command("explain", latest)),
            ("Take one out", options.command("split", "MENTION")),
        )


def _fact(fact: "Fact") -> tuple[Cell, ...]:
    dates = " to ".join(dict.fromkeys(f"{at.date()}" for at in (fact.first_seen, fact.last_seen)))
    arrow = "→" if fact.direction == "out" else "←"
    support = text(f"{counted(fact.support, 'time')}, {dates}", "dim")
    return f"{arrow} {fact.predicate}", text(fact.name, "bold"), ident(fact.entity), support
