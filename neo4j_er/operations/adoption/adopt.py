"""A run, a batch to a transaction. What is adopted has an id, so the next call takes only the rest."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from neo4j_er.identity.pool import Pool
from neo4j_er.ids import digest
from neo4j_er.operations import preparing
from neo4j_er.operations.adoption import placing, reading, surveying, tally
from neo4j_er.operations.adoption.installing import Installer
from neo4j_er.operations.adoption.profile import HostProfile
from neo4j_er.operations.adoption.reading import Batch
from neo4j_er.operations.adoption.tally import Outcome
from neo4j_er.operations.adoption.undoing import drop_if_empty
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit, View, index_name
from neo4j_er.results import Adoption
from neo4j_er.store import hosts, sources, tenants

_PADDED_AT_ONCE = 200  # sources


def adopt(
    caller: Tenant,
    tenant_named: Callable[[str], Tenant],
    profile: HostProfile,
    dry_run: bool,
    progress: Callable[[int, int], None] | None,
) -> Adoption:
    run = Adoption(id=caller.ids.at("a", preparing.now()), dry_run=dry_run, note=profile.note)
    skipped, key = Counter[str](), digest(profile.model_dump_json())
    found, constrained = caller.read(lambda v: (hosts.scan(v.tx, profile.shape()), hosts.constrained(v.tx)))
    run.visited = len(found)
    groups = (
        surveying.by_tenant(found, caller.name, skipped) if profile.group_property else {caller.name: found}
    )
    if not dry_run:
        fresh, run.id = run.id, caller.write(partial(_begin, key=key, run=run.id))
        run.resumed = run.id != fresh
    installer = Installer(profile, run.id, constrained)
    for name, nodes in groups.items():
        tenant = caller if name == caller.name else tenant_named(name)
        step, names = _Rehearsal(tenant) if dry_run else partial(_write, tenant, installer), set[str]()
        founders: tally.Founders = {}
        if profile.expected_property and not dry_run:
            _expect(tenant, profile.expected_property)
        for passages in surveying.batches(nodes):
            batch = tenant.read(partial(reading.read, profile=profile, passages=passages, run=run.id))
            if batch.items:
                _embed(batch, names)
                tally.add(run, name, outcome := step(batch), founders)
                unclaimed = sum(len(item.document.mentions) for item in batch.items) - outcome.nodes
                batch.skipped["changed_meanwhile"] += unclaimed
            skipped += batch.skipped
            if progress:
                progress(run.adopted + skipped.total(), run.visited)
    if not dry_run:
        caller.write(partial(_end, key=key))
    run.skipped = dict(skipped.most_common())
    tally.conclude(run)
    return run


def _begin(edit: Edit, key: str, run: str) -> str:
    """A run that was interrupted goes on under its id, so that one `undo` takes all of it back."""
    run = edit.state.adopting.setdefault(key, run)
    tenants.save(edit.tx, edit.state)
    return run


def _end(edit: Edit, key: str) -> None:
    edit.state.adopting.pop(key, None)
    tenants.save(edit.tx, edit.state)
    drop_if_empty(edit)


def _expect(tenant: Tenant, property: str) -> None:
    """Pads what the tenant holds already. Later writes pad their own nodes."""

    def page(edit: Edit, after: str | None) -> str | None:
        names = [] if edit.state.expected == property else sources.page(edit.tx, after, _PADDED_AT_ONCE)
        if not names:
            edit.state.expected = property
            tenants.save(edit.tx, edit.state)
            return None
        hosts.pad(edit.tx, names, property)
        return names[-1]

    after = None
    while after := tenant.write(partial(page, after=after)):
        pass


def _embed(batch: Batch, names: set[str]) -> None:
    """Leaves out the bare nodes of the names that were embedded before."""
    wanted = []
    for item in batch.items:
        for read in item.cleaned.readings:
            key = batch.engine.matcher.name_key(read)
            wanted += [] if read.is_bare and key in names else [(item, read)]
            names.add(key)
    preparing.embed(batch.engine, wanted)


def _write(tenant: Tenant, installer: Installer, batch: Batch) -> Outcome:
    if size := next((len(vector) for item in batch.items for vector in item.vectors.values()), 0):
        tenant.database.require_vector_index(index_name(batch.engine.embedder, size), size)
    return tenant.write(partial(installer.install, batch=batch))


class _Rehearsal:
    """Places batches in a pool that is never stored, so that not even the schema is written."""

    def __init__(self, tenant: Tenant) -> None:
        self._tenant = tenant
        self._pool: Pool | None = None
        self._entities: dict[str, str] = {}
        self._numbers = count()

    def __call__(self, batch: Batch) -> Outcome:
        self._entities |= batch.neighbours()
        return self._tenant.read(partial(self._place, items=batch.items))

    def _place(self, view: View, items: Sequence[preparing.Item]) -> Outcome:
        if self._pool is not None:
            view.pool = self._pool
        placed = placing.place(view, items, self._entities, lambda: f"new-{next(self._numbers):012}")
        self._pool = view.pool
        return Outcome.of(view, items, placed, {})
