"""A run, a batch to a transaction. What is adopted has an id, so the next call takes only the rest."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from neo4j_er.ids import digest
from neo4j_er.operations import preparing
from neo4j_er.operations.adoption import padding, reading, surveying, tally
from neo4j_er.operations.adoption.installing import Installer
from neo4j_er.operations.adoption.profile import HostProfile
from neo4j_er.operations.adoption.reading import Batch
from neo4j_er.operations.adoption.rehearsing import Rehearsal
from neo4j_er.operations.adoption.surviving import Survivors
from neo4j_er.operations.adoption.undoing import close_run
from neo4j_er.operations.collecting import rare_collections
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit
from neo4j_er.results import Adoption
from neo4j_er.store import hosts, tenants
from neo4j_er.store.hosts import Sighting

Progress = Callable[[int, int], None] | None


@rare_collections()
def adopt(
    caller: Tenant,
    tenant_named: Callable[[str], Tenant],
    profile: HostProfile,
    dry_run: bool,
    progress: Progress,
) -> Adoption:
    run = Adoption(id=caller.ids.at("a", preparing.now()), dry_run=dry_run, note=profile.note)
    found = caller.read(lambda view: hosts.scan(view.tx, profile.shape()))
    groups, skipped = {caller.name: found}, Counter[str]()
    if profile.group_property:
        groups = surveying.by_tenant(found, caller.name, skipped)
    run.visited, run.skipped = len(found), skipped
    if not dry_run:
        fresh, run.id = run.id, caller.write(partial(_begin, profile=profile, run=run.id))
        run.resumed = run.id != fresh
    for name, nodes in groups.items():
        _adopt_into(caller if name == caller.name else tenant_named(name), nodes, profile, run, progress)
    if not dry_run:
        caller.write(partial(close_run, run=run.id))
    tally.conclude(run)
    return run


def _begin(edit: Edit, profile: HostProfile, run: str) -> str:
    """A run that was interrupted goes on under its id, so that one `undo` takes all of it back."""
    run = edit.state.adopting.setdefault(digest(profile.model_dump_json()), run)
    tenants.save(edit.tx, edit.state)
    return run


def _adopt_into(
    tenant: Tenant, nodes: list[Sighting], profile: HostProfile, run: Adoption, progress: Progress
) -> None:
    if profile.expected_property and not run.dry_run:
        padding.expect(tenant, profile.expected_property)
    survivors = Survivors(nodes)
    step = Rehearsal(tenant, survivors) if run.dry_run else Installer(tenant, survivors, profile, run.id)
    read = partial(reading.read, profile=profile, run=run.id)
    batches = (tenant.read(partial(read, passages=passages)) for passages in surveying.batches(nodes))
    for batch in _embedded_ahead(batches, step.embed):
        outcome = step.take(batch) if batch.items else tally.Outcome()
        survivors.enter(outcome)
        tally.add(run, tenant.name, batch, outcome)
        if progress:
            progress(run.adopted + sum(run.skipped.values()), run.visited)
    survivors.rename()


def _embedded_ahead(batches: Iterable[Batch], embed: Callable[[Batch], None]) -> Iterator[Batch]:
    """While the caller has one batch, the next is embedded. Reading waits, as a write moves edges."""
    with ThreadPoolExecutor(1, "neo4j-er-adopt") as thread:
        started = ((batch, thread.submit(embed, batch)) for batch in batches)
        current = next(started, None)
        while current:
            (batch, embedding), current = current, next(started, None)
            embedding.result()
            yield batch
