"""Takes an adopt run back, in batches. Run again after an interruption, it finishes the job."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from neo4j_er.errors import NotFound, quoted
from neo4j_er.operations import erasing
from neo4j_er.operations.adoption.reading import source_prefix
from neo4j_er.operations.adoption.surveying import BATCH_SIZE
from neo4j_er.operations.collecting import rare_collections
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Change, Forgotten, Run
from neo4j_er.store import hosts, records, sources, tenants


@rare_collections()
def undo(caller: Tenant, tenant_named: Callable[[str], Tenant], run_id: str) -> Run:
    """In the result, `visited` counts the nodes given back, and `detached` lists the merged-away ones."""
    if not caller.ids.is_id(run_id):
        raise NotFound(
            f"Tenant {quoted(caller.name)} has no run {quoted(run_id)}. `history` shows their ids."
        )
    run = Run(id=run_id)
    for name in caller.read(lambda view: hosts.tenants(view.tx, source_prefix(run_id))):
        tenant = caller if name == caller.name else tenant_named(name)
        while part := tenant.write(partial(_page, run=run_id)):
            run.visited += part.counts.mentions
            run.detached += part.merges
        tenant.write(drop_if_empty)
    caller.write(partial(close_run, run=run_id))
    return run


class Erased(NamedTuple):
    counts: Forgotten
    entities: set[str]
    merges: list[Change]


def erase_some(edit: Edit, prefix: str, fate: erasing.Fate) -> Erased | None:
    """Erases a batch of the adopted mentions whose sources have the prefix. None once all are gone."""
    if not (names := sources.page(edit.tx, None, BATCH_SIZE, prefix)):
        return None
    (gone, merges), before = hosts.by_entity(edit.tx, names, prefix, BATCH_SIZE), edit.pool.size
    erasing.erase(edit, gone, fate)
    spent = hosts.spent(edit.tx, {*names, *(placed.reading.source for placed in gone if placed.reading)})
    sources.delete(edit.tx, spent)
    counts = Forgotten(sources=len(spent), mentions=len(gone), entities=before - edit.pool.size)
    return Erased(counts, {placed.entity for placed in gone if placed.entity}, merges)


def _page(edit: Edit, run: str) -> Erased | None:
    if erased := erase_some(edit, source_prefix(run), "withdrawn"):
        records.delete(edit.tx, records.touching(edit.tx, hosts.purge(edit.tx, erased.entities)))
    return erased


def close_run(edit: Edit, run: str) -> None:
    edit.state.adopting = {key: id for key, id in edit.state.adopting.items() if id != run}
    tenants.save(edit.tx, edit.state)
    drop_if_empty(edit)


def drop_if_empty(edit: Edit) -> None:
    if not (edit.state.adopting or sources.page(edit.tx, None, 1)):
        tenants.erase(edit.tx)
