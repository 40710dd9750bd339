"""`forget`, in batches. Run again after an interruption, it finishes the job."""

from collections.abc import Callable, Sequence
from functools import partial

from neo4j_er.errors import InputError
from neo4j_er.operations import erasing, preparing, storing, traces
from neo4j_er.operations.adoption import undoing
from neo4j_er.operations.arguments import text_argument
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Forgotten
from neo4j_er.store import entities, families, hosts, mentions, sources, tenants

_MENTIONS_AT_ONCE = 4_000
_SOURCES_AT_ONCE = 200

_Step = Callable[[Edit], Forgotten | None]


def forget(
    tenant: Tenant,
    source: str | None,
    prefix: str | None,
    entity: str | None,
    everything: bool,
    delete_adopted: bool,
) -> Forgotten:
    repeat = partial(_repeat, tenant, delete_adopted is True)
    if sum(choice is not None for choice in (source, prefix, entity)) + (everything is True) != 1:
        raise InputError("forget takes exactly one of source, prefix, entity and everything=True")
    if source is not None:
        return repeat(lambda edit: _sources(edit, [text_argument("source", source)]))
    if prefix is not None:
        text_argument("prefix", prefix)
        return repeat(lambda edit: _sources(edit, sources.page(edit.tx, None, _MENTIONS_AT_ONCE, prefix)))
    if entity is not None:
        return repeat(lambda edit: _entity(edit, text_argument("An entity id", entity)))
    return repeat(_everything, "forget")


def _repeat(tenant: Tenant, delete_adopted: bool, step: _Step, job: str | None = None) -> Forgotten:
    def work(edit: Edit) -> Forgotten | None:
        edit.deletes_adopted = delete_adopted
        return step(edit)

    total = Forgotten()
    while done := tenant.write(work, job=job):
        total.sources += done.sources
        total.mentions += done.mentions
        total.entities += done.entities
    return total


def _sources(edit: Edit, names: Sequence[str]) -> Forgotten | None:
    if not (stored := sources.read(edit.tx, names)):
        return None
    gone, before = [placed for source in stored.values() for placed in source.placed.values()], edit.pool.size
    erasing.erase(edit, gone, "forgotten")
    sources.delete(edit.tx, stored)
    return Forgotten(sources=len(stored), mentions=len(gone), entities=before - edit.pool.size)


def _entity(edit: Edit, id: str) -> Forgotten | None:
    """Its mentions go, and the rest of each of their documents is read again without them."""
    entity, _, fate = entities.follow(edit.tx, [id]).get(id) or (edit.live(id), None, None)
    if fate:
        return _withdrawn(edit, entity) if fate == "withdrawn" else None
    if not (stored := sources.read(edit.tx, mentions.sources_of(edit.tx, entity, _SOURCES_AT_ONCE))):
        return None
    gone = {name: {id for id, p in s.placed.items() if p.entity == entity} for name, s in stored.items()}
    items = [preparing.reread(edit.engine, source, gone[name]) for name, source in stored.items()]
    storing.store(edit, items, stored, "forgotten")
    emptied = [item.document.source for item in items if not item.document.mentions]
    sources.delete(edit.tx, emptied)
    is_gone = not mentions.sources_of(edit.tx, entity, 1)
    return Forgotten(sources=len(emptied), mentions=sum(map(len, gone.values())), entities=int(is_gone))


def _withdrawn(edit: Edit, entity: str) -> Forgotten:
    family = families.read(edit.tx, [entity])
    traces.drop_notes(edit, family, ())
    erasing.bury(edit, list(family.values()), "forgotten")
    return Forgotten(entities=1)


def _everything(edit: Edit) -> Forgotten | None:
    """Nothing needs recomputing, as nothing stays. Until it is done, the tenant refuses other writes."""
    if adopted := undoing.erase_some(edit, hosts.SOURCE_PREFIX, "forgotten"):
        return adopted.counts  # Their nodes go back to the host first.
    edit.state.job = tenants.Job("forget")
    done, edit.state.entities = Forgotten(entities=edit.state.entities), 0
    if names := sources.page(edit.tx, None, _MENTIONS_AT_ONCE):
        done.sources, done.mentions = len(names), sources.delete(edit.tx, names)
    elif not tenants.erase_rest(edit.tx, _MENTIONS_AT_ONCE):
        tenants.erase(edit.tx)
        return None
    return done
