"""`history`."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from rich.text import Text

from neo4j_er.cli.names import entity_id, names_of
from neo4j_er.cli.options import DEFAULTS, Options
from neo4j_er.cli.output import print_json
from neo4j_er.cli.tables import table
from neo4j_er.cli.terminal import ident, line, moment, say, suggest, text
from neo4j_er.cli.views import score

if TYPE_CHECKING:
    from neo4j_er.results import Event

_EVENTS_A_PAGE = 100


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
        entity: Only the events of the entity with this id or exact name.
        since: Only those after this event's id, or this ISO 8601 time.
        limit: The most events to list; by default 100, or all with --json.
    """
    page = _EVENTS_A_PAGE if limit is None and not options.json else limit
    with options.connect() as er:
        entity = None if entity is None else entity_id(er, entity)
        events = er.history(entity, since, limit=page)
        if options.json:
            return print_json(events)
        names = names_of(er, (id for event in events for id in (event.entity, event.other)))
    if not events:
        return say(f"No such events in tenant {er.tenant!r}.")
    rows = [(moment(e.at), _kind(e), ident(e.id), score(e.score), _what(e, names)) for e in events]
    table(rows, ("when", "kind", "event", "score", "what"), lead=4)
    steps = [("Undo a join or merge", options.command("split", "EVENT"))]
    if len(events) == page:
        steps += [
            ("Later events", options.command("history", *filter(None, [entity]), "--since", events[-1].id))
        ]
    return suggest(*steps)


def _kind(event: "Event") -> Text:
    return Text(event.kind, "dim strike" if event.undone else "bold", no_wrap=True)


def _sides(event: "Event", names: Mapping[str, list[str]]) -> list[Text]:
    """A merged-away entity goes by the name that it had, and one that is gone by its id."""
    ids = list(dict.fromkeys(id for id in (event.entity, event.other) if id))
    called = {id: names[id][0] for id in ids if id in names}
    if event.kind == "merge" and len(called) == 2 and len(set(called.values())) == 1:
        called[event.entity] = names[event.entity][-1]  # The survivor may have taken the other's name.
    return [text(called[id], "bold") if id in called else ident(id) for id in ids]


def _what(event: "Event", names: Mapping[str, list[str]]) -> Text:
    parts = [
        event.name and line(event.name, text(f" in {event.source} →", "dim")),
        text(" and ", "dim").join(_sides(event, names)),
        event.actor and text(f"by {event.actor}", "dim"),
        event.note and text(event.note, "italic"),
        text("(undone)", "yellow") if event.undone else None,
    ]
    return Text(" ").join(part for part in parts if isinstance(part, Text))
