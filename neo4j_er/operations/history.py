"""`history`: joins and audit records, in the order of the tenant's clock."""

from datetime import UTC, datetime

from neo4j_er.documents import microseconds
from neo4j_er.errors import InputError, quoted
from neo4j_er.ids import tick_of, time_of
from neo4j_er.operations.arguments import text_argument
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import View
from neo4j_er.results import Event
from neo4j_er.store import entities, families, mentions, records
from neo4j_er.store.records import Record


def history(
    tenant: Tenant, entity_id: str | None, since: str | datetime | None, limit: int | None
) -> list[Event]:
    after, most = _tick(tenant, since), 2**31 if limit is None else limit

    def work(view: View) -> list[Event]:
        ids, entity = view.tx.ids, None
        # Writers commit in the clock's order, so up to this tick the two reads below miss nothing.
        until = view.state.clock
        if entity_id is None:
            found = records.page(view.tx, ids.at("r", after), most)
        else:
            followed = entities.follow(view.tx, [text_argument("An entity id", entity_id)])
            entity = followed[entity_id][0] if followed else view.live(entity_id)
            found = records.touching(view.tx, families.read(view.tx, [entity]))
        joins = mentions.joins(view.tx, entity, ids.at("m", after), most)
        events = [
            *map(_event, found),
            *(Event(kind="join", at=time_of(join["id"]), **join) for join in joins),
        ]
        return sorted((e for e in events if after < tick_of(e.id) <= until), key=lambda event: event.at)[
            :most
        ]

    return tenant.read(work)


def _tick(tenant: Tenant, since: str | datetime | None) -> int:
    if since is None:
        return 0
    if isinstance(since, str) and tenant.ids.is_id(since):
        return tick_of(since)
    try:
        moment = since if isinstance(since, datetime) else datetime.fromisoformat(since)
    except (TypeError, ValueError):
        raise InputError(f"since must be an ISO 8601 time or an event's id, not {quoted(since)}") from None
    return max(0, microseconds(moment if moment.tzinfo else moment.replace(tzinfo=UTC)))


def _event(record: Record) -> Event:
    return Event(
        id=record.id,
        kind=record.kind,
        at=time_of(record.id),
        entity=record.left,
        other=record.right,
        score=record.score,
        actor=record.actor,
        note=record.note,
        run=record.run,
        undone=record.undone,
    )
