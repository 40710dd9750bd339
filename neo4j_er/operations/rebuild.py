"""`rebuild`: reads every document again under another config or embedder. No mention changes entity.

The tenant's node holds the step and the place in it, so the job resumes, and other writers are refused.
"""

from collections.abc import Callable
from functools import partial

from neo4j_er.embedding.vectors import pack
from neo4j_er.operations import preparing, projecting, shelving, storing, verdicts
from neo4j_er.operations.engine import Engine, engine_of
from neo4j_er.operations.ingest import require_engine
from neo4j_er.operations.preparing import Item
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit, index_name
from neo4j_er.results import Rebuilt
from neo4j_er.store import blocks, edges, entities, mentions, sources, tenants
from neo4j_er.store.sources import StoredSource

_PAGE = 1_000


def rebuild(tenant: Tenant) -> Rebuilt:
    engine = tenant.read(lambda view: tenant.wanted_engine(view.state))
    preparing.embed(engine, [])
    # Embedding something now also shows that the embedder works, before anything is changed.
    dimensions = engine.encoder.encode(["size"]).shape[1] if engine.encoder else 0
    if dimensions:
        tenant.database.require_vector_index(index_name(engine.embedder, dimensions), dimensions)
    total, unfinished = (
        Rebuilt(),
        tenant.write(partial(_begin, engine=engine, dimensions=dimensions), job="rebuild"),
    )
    while unfinished:
        done, unfinished = tenant.write(partial(_step, engine=engine), job="rebuild")
        total.sources += done.sources
        total.entities += done.entities
    return total


def _begin(edit: Edit, engine: Engine, dimensions: int) -> bool:
    state = edit.state
    reshaped = (state.embedder, state.dimensions) != (engine.embedder, dimensions)
    reshaped = reshaped or bool(engine.config.differences(engine_of(str(state.config), None).config))
    # Other bands or weights need only be recorded. With no change at all, the user wants the work done.
    if reshaped or (state.job is None and state.config == engine.text):
        state.job = tenants.Job("rebuild")
    # Under a lower limit, names compete anew for a place in the schema.
    if len(state.predicates) > engine.config.predicates.limit:
        state.predicates = set()
    if len(state.labels) > engine.config.projection.label_limit:
        state.labels = set()
    state.config, state.embedder, state.dimensions = engine.text, engine.embedder, dimensions
    tenants.save(edit.tx, state)
    return state.job is not None


def _step(edit: Edit, engine: Engine) -> tuple[Rebuilt, bool]:
    require_engine(edit, engine)
    job, done = edit.state.job, Rebuilt()
    if job is None:
        return done, False
    job.after = _STEPS[job.step](edit, job.after, done)
    if job.after is None:
        job.step += 1
    edit.state.job = job if job.step < len(_STEPS) else None
    tenants.save(edit.tx, edit.state)
    return done, edit.state.job is not None


def _reread(edit: Edit, after: str | None) -> list[tuple[StoredSource, Item]]:
    stored = sources.read(edit.tx, sources.page(edit.tx, after, _PAGE))
    return [(source, preparing.reread(edit.engine, source)) for source in stored.values()]


def _read_mentions(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    page = _reread(edit, after)
    wanted = [
        (item, reading)
        for source, item in page
        for reading in item.cleaned.readings
        if not reading.is_bare or source.placed[reading.mention].has_vector
    ]
    preparing.embed(edit.engine, wanted)
    rows = []
    for source, item in page:
        readings = {r.mention: mentions.reading_properties(edit.tx, r) for r in item.cleaned.readings}
        for id, placed in source.placed.items():
            vector = pack(item.vectors[id]) if id in item.vectors else None
            rows += (
                [{"er_id": placed.id, "er_vector": vector} | readings.get(id, {})] if placed.entity else []
            )
    mentions.update(edit.tx, rows)
    done.sources = len(page)
    return page[-1][0].document.source if page else None


def _drop_blocks(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    ids = [id for id, _ in blocks.page(edit.tx, after or edit.tx.ids.prefix("k"), 10 * _PAGE)]
    blocks.delete(edit.tx, ids)
    edit.state.entities = 0
    return ids[-1] if ids else None


def _project_entities(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    ids = entities.page(edit.tx, after or edit.tx.ids.prefix("e"), _PAGE)
    entities.drop_vectors(edit.tx, ids)
    _drop_mistyped_edges(edit, ids)
    projecting.recompute(edit, ids, afresh=True)
    verdicts.show_rejections(edit, ids)
    done.entities = len(ids)
    return ids[-1] if ids else None


def _drop_mistyped_edges(edit: Edit, ids: list[str]) -> None:
    """An edge cannot change its type, so one whose predicate gained or lost its own is made again."""
    mistyped = {
        (start, fields["er_predicate"], end)
        for start, type_, end, fields in edges.outgoing(edit.tx, ids)
        if type_ != edit.relationship_type(fields["er_predicate"])
    }
    found, _ = edges.between(edit.tx, {(start, end) for start, _, end in mistyped})
    shelving.discard(edit, [edge for edge in found if edge.triple in mistyped])


def _sift_mentions(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    """Rewrites the documents of which cleaning now sets aside other parts than before."""
    page = _reread(edit, after)
    changed = [
        (source, item)
        for source, item in page
        if item.cleaned.set_aside.keys() != {id for id, placed in source.placed.items() if not placed.entity}
        or item.cleaned.set_aside_relations.keys() != source.set_aside_relations
    ]
    admitted = [
        (item, r)
        for source, item in changed
        for r in item.cleaned.readings
        if not source.placed[r.mention].entity
    ]
    preparing.embed(edit.engine, admitted)
    storing.store(
        edit, [item for _, item in changed], {source.document.source: source for source, _ in changed}
    )
    storing.embed_missing(edit)
    return page[-1][0].document.source if page else None


_STEPS: tuple[Callable[[Edit, str | None, Rebuilt], str | None], ...] = (
    _read_mentions,
    _drop_blocks,
    _project_entities,
    _sift_mentions,
)
