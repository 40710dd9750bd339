"""`ingest`: while one batch is placed and written, the next is read, cleaned and embedded."""

from collections.abc import Callable, Iterable, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field, fields

from neo4j_er.errors import Conflict, IngestError, quoted
from neo4j_er.operations import preparing, storing
from neo4j_er.operations.batching import Batch, batches
from neo4j_er.operations.collecting import rare_collections
from neo4j_er.operations.engine import Engine
from neo4j_er.operations.preparing import Item
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit, View, index_name
from neo4j_er.results import IngestReport
from neo4j_er.store import sources, tenants

# In mentions. Work on more is too dear to repeat if another writer gets in between.
_SMALL = 100


@dataclass(slots=True)
class Outcome:
    report: IngestReport = field(default_factory=IngestReport)
    problems: list[str] = field(default_factory=list)

    def add(self, other: "Outcome", assignments: bool = True) -> None:
        ours, theirs = self.report, other.report
        for name in _COUNTS:
            setattr(ours, name, getattr(ours, name) + getattr(theirs, name))
        for reason, count in theirs.set_aside_reasons.items():
            ours.set_aside_reasons[reason] = ours.set_aside_reasons.get(reason, 0) + count
        if assignments:
            ours.entities |= theirs.entities
        self.problems += other.problems
        ours.refused = len(self.problems)


_COUNTS = [count.name for count in fields(IngestReport) if count.type is int]


@dataclass(slots=True)
class Prepared:
    engine: Engine
    items: list[Item]
    settled: Outcome  # for the documents that need no write
    seen: tenants.State
    is_new: bool  # whether none of the items' sources was stored in that state, or is in the batch before

    @property
    def names(self) -> set[str]:
        return {self.engine.matcher.name_key(r) for item in self.items for r in item.cleaned.readings}


def ingest(
    tenant: Tenant,
    documents: Iterable[object],
    replace: bool,
    progress: Callable[[IngestReport], None] | None,
    assignments: bool,
) -> IngestReport:
    total, tokens = Outcome(), set[str]()

    def count(outcome: Outcome) -> None:
        total.add(outcome, assignments)
        if progress:
            progress(total.report)

    writing: Future[Outcome] | None = None
    previous: Prepared | None = None
    with ExitStack() as bulk, ThreadPoolExecutor(1, "neo4j-er-ingest") as writer:
        for batch in batches(documents):
            if not (previous or batch.is_last):
                bulk.enter_context(rare_collections())
            previous = _prepare(tenant, batch, replace, previous)
            if writing:
                count(writing.result())
            if batch.is_last:
                count(_write(tenant, previous, replace, tokens))
            else:
                writing = writer.submit(_write, tenant, previous, replace, tokens)
    if total.problems:
        raise IngestError(total.problems, total.report)
    return total.report


def _prepare(tenant: Tenant, batch: Batch, replace: bool, previous: Prepared | None) -> Prepared:
    """`previous` may not have been written yet, so the database does not speak for what it holds."""
    unwritten = {item.document.source for item in previous.items} if previous else set()

    def read(view: View, engine: Engine) -> tuple[Prepared, set[str]]:
        items = [preparing.read(engine, *entry) for entry in batch.documents.values()]
        bare = {engine.matcher.name_key(r) for item in items for r in item.cleaned.readings if r.is_bare}
        known, seen, view.state = sources.known(view.tx, batch.documents.keys() - unwritten, bare)
        known = {} if view.state.job else known  # What `forget` has begun to erase is not "unchanged".
        items, settled = _sift(items, known, replace)
        is_new = (unwritten | known.keys()).isdisjoint(item.document.source for item in items)
        return Prepared(engine, items, settled, view.state, is_new), seen

    tenant.database.require_schema()
    prepared, seen = tenant.read_at_once(read)
    prepared.settled.problems[:0] = batch.problems
    prepared.settled.report.unchanged += batch.repeats
    if prepared.items:
        embed(tenant, prepared.engine, prepared.items, seen | previous.names if previous else seen)
    return prepared


def embed(tenant: Tenant, engine: Engine, items: list[Item], names: set[str]) -> None:
    """`names` are the keys of the names that need no vector if they come bare."""
    if dimensions := preparing.embed_new(engine, items, names):
        tenant.database.require_vector_index(index_name(engine.embedder, dimensions), dimensions)


def _sift(items: list[Item], known: Mapping[str, sources.Known], replace: bool) -> tuple[list[Item], Outcome]:
    """Parts the items that need writing from those that are stored already or are refused."""
    needed, settled = [], Outcome()
    for item in items:
        source = item.document.source
        stored = known.get(source)
        if stored and stored.digest == item.digest:
            settled.report.unchanged += 1
            settled.report.entities |= {
                (source, m.id): stored.entities.get(m.id) for m in item.document.mentions
            }
        elif stored and not replace:
            settled.problems.append(
                f"source {quoted(source)}: is stored with other content. "
                "Give this document another source, or replace that one with replace=True (--replace)"
            )
        else:
            needed.append(item)
    return needed, settled


def _write(tenant: Tenant, prepared: Prepared, replace: bool, ours: set[str]) -> Outcome:
    """`ours` holds the tokens of this call's writes."""

    def work(edit: Edit) -> Outcome:
        require_engine(edit, prepared.engine)
        names = [item.document.source for item in prepared.items]
        is_still_new = prepared.is_new and ours.issuperset(edit.state.tokens_since(prepared.seen))
        known = {} if is_still_new else sources.known(edit.tx, names).sources
        ours.add(edit.token)
        items, outcome = _sift(prepared.items, known, replace)
        replaced = sources.read(
            edit.tx, [item.document.source for item in items if item.document.source in known]
        )
        outcome.add(Outcome(storing.store(edit, items, replaced)))
        storing.embed_missing(edit)
        return outcome

    if prepared.items:
        is_small = sum(len(item.document.mentions) for item in prepared.items) <= _SMALL
        prepared.settled.add(tenant.write(work, seen=prepared.seen if is_small and prepared.is_new else None))
    return prepared.settled


def require_engine(edit: Edit, engine: Engine) -> None:
    if (edit.engine.text, edit.engine.embedder) != (engine.text, engine.embedder):
        raise Conflict(f"The config of tenant {quoted(edit.tx.tenant)} changed during this call. Repeat it.")
