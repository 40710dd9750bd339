"""`forget`, in batches. Run again after an interruption, it finishes the job."""

from collections.abc import Callable, Mapping
from functools import partial

from neo4j_er.documents import MAX_MENTIONS
from neo4j_er.errors import InputError
from neo4j_er.operations import erasing, preparing, storing, traces
from neo4j_er.operations.adoption import undoing
from neo4j_er.operations.arguments import text_argument
from neo4j_er.operations.collecting import rare_collections
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Forgotten
from neo4j_er.store import entities, families, hosts, mentions, records, sources, tenants
from neo4j_er.store.sources import StoredSource

_MENTIONS_AT_ONCE = 4_000
# A batch recomputes its entities from all their mentions. That costs a fifth of erasing as many, so
# batches that touch large entities grow with them, up to the size of the largest document.
_RECOMPUTED_FOR_ONE = 5
_NODES_AT_ONCE = 20_000

_Done = tuple[Forgotten, bool]  # what a batch erased, and whether it was the last
_Step = Callable[[Edit], _Done]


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
        return repeat(lambda edit: _sources(edit, sources.read(edit.tx, [text_argument("source", source)])))
    if prefix is not None:
        text_argument("prefix", prefix)
        return repeat(
            lambda edit: _sources(edit, _batch(edit, partial(sources.page, edit.tx, None, prefix=prefix)))
        )
    if entity is not None:
        return repeat(lambda edit: _entity(edit, text_argument("An entity id", entity)))
    return repeat(_everything, "forget")


@rare_collections()
def _repeat(tenant: Tenant, delete_adopted: bool, step: _Step, job: str | None = None) -> Forgotten:
    def work(edit: Edit) -> _Done:
        edit.deletes_adopted = delete_adopted
        return step(edit)

    total, is_last = Forgotten(), False
    while not is_last:
        done, is_last = tenant.write(work, job=job)
        total.sources += done.sources
        total.mentions += done.mentions
        total.entities += done.entities
    return total


def _batch(edit: Edit, names: Callable[[int], list[str]]) -> dict[str, StoredSource]:
    """The next sources to erase from. `names` gives some that hold about so many mentions."""
    stored = sources.read(edit.tx, names(_MENTIONS_AT_ONCE))
    touched = {p.entity for source in stored.values() for p in source.placed.values() if p.entity}
    size = min(sum(mentions.counts(edit.tx, touched).values()) // _RECOMPUTED_FOR_ONE, MAX_MENTIONS)
    if size > _MENTIONS_AT_ONCE:
        stored |= sources.read(edit.tx, [name for name in names(size) if name not in stored])
    return stored


def _sources(edit: Edit, stored: Mapping[str, StoredSource]) -> _Done:
    if not stored:
        return Forgotten(), True
    gone, before = [placed for source in stored.values() for placed in source.placed.values()], edit.pool.size
    erasing.erase(edit, gone, "forgotten")
    sources.delete(edit.tx, stored)
    return Forgotten(sources=len(stored), mentions=len(gone), entities=before - edit.pool.size), False


def _entity(edit: Edit, id: str) -> _Done:
    """Its mentions go, and the rest of each of their documents is read again without them."""
    entity, _, fate = entities.follow(edit.tx, [id]).get(id) or (edit.live(id), None, None)
    if fate:
        return _withdrawn(edit, entity) if fate == "withdrawn" else Forgotten(), True
    if not (stored := _batch(edit, partial(mentions.sources_of, edit.tx, entity))):
        return Forgotten(), True
    gone = {name: {id for id, p in s.placed.items() if p.entity == entity} for name, s in stored.items()}
    items = [preparing.reread(edit.engine, source, gone[name]) for name, source in stored.items()]
    storing.store(edit, items, stored, "forgotten")
    emptied = [item.document.source for item in items if not item.document.mentions]
    sources.delete(edit.tx, emptied)
    is_gone = not mentions.sources_of(edit.tx, entity, 1)
    erased = sum(map(len, gone.values()))
    return Forgotten(sources=len(emptied), mentions=erased, entities=int(is_gone)), is_gone


def _withdrawn(edit: Edit, entity: str) -> Forgotten:
    family = families.read(edit.tx, [entity])
    traces.drop_notes(edit, family, ())
    erasing.bury(edit, list(family.values()), "forgotten")
    return Forgotten(entities=1)


def _everything(edit: Edit) -> _Done:
    """Entities go whole, so none is recomputed. A tenant too large for one batch refuses other writers."""
    if adopted := undoing.erase_some(edit, hosts.SOURCE_PREFIX, "forgotten"):
        return adopted.counts, False  # Their nodes go back to the host first.
    tx, done = edit.tx, Forgotten()
    edit.state.job, edit.state.entities = tenants.Job("forget"), 0
    ids = mentions.holding(tx, entities.page(tx, tx.ids.prefix("e"), _MENTIONS_AT_ONCE), _MENTIONS_AT_ONCE)
    records.delete(tx, records.verdicts(tx, ids))
    done.entities, done.mentions = families.erase(tx, ids, _NODES_AT_ONCE)
    if entities.page(tx, tx.ids.prefix("e"), 1):
        return done, False
    names = sources.page(tx, None, _MENTIONS_AT_ONCE)
    done.sources, done.mentions = len(names), done.mentions + sources.delete(tx, names)
    if sources.page(tx, None, 1) or tenants.erase_rest(tx, _NODES_AT_ONCE) == _NODES_AT_ONCE:
        return done, False
    tenants.erase(tx)
    return done, True
