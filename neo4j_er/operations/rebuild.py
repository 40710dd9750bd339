"""`rebuild`: reads every document again under another config or embedder. No mention changes entity.

The tenant's node holds the step and the place in it, so the job resumes, and other writers are refused.
Readers go on: each entity stays filed under its keys, and no two embedders' vectors ever meet.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import msgspec

from neo4j_er.embedding.vectors import pack
from neo4j_er.operations import filing, preparing, projecting, shelving, storing, verdicts
from neo4j_er.operations.engine import Engine, engine_of
from neo4j_er.operations.ingest import require_engine
from neo4j_er.operations.preparing import Item
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit, index_name
from neo4j_er.results import Rebuilt
from neo4j_er.store import blocks, edges, entities, mentions, sources, tenants
from neo4j_er.store.entities import Update
from neo4j_er.store.sources import StoredSource

_PAGE = 1_000


@dataclass(frozen=True, slots=True)
class _Goal:
    engine: Engine
    dimensions: int

    def keeps_vectors(self, state: tenants.State) -> bool:
        return (state.embedder, state.dimensions) == (self.engine.embedder, self.dimensions)

    def record(self, state: tenants.State) -> None:
        config = self.engine.config
        # Under a lower limit, names compete anew for a place in the schema.
        if len(state.predicates) > config.predicates.limit:
            state.predicates = set()
        if len(state.labels) > config.projection.label_limit:
            state.labels = set()
        state.config, state.embedder, state.dimensions = (
            self.engine.text,
            self.engine.embedder,
            self.dimensions,
        )


def rebuild(tenant: Tenant) -> Rebuilt:
    engine = tenant.read(lambda view: tenant.wanted_engine(view.state))
    preparing.embed(engine, [])
    # Embedding something now also shows that the embedder works, before anything is changed.
    dimensions = engine.encoder.encode(["size"]).shape[1] if engine.encoder else 0
    if dimensions:
        tenant.database.require_vector_index(index_name(engine.embedder, dimensions), dimensions)
    goal, total = _Goal(engine, dimensions), Rebuilt()
    unfinished = tenant.write(partial(_begin, goal=goal), job="rebuild")
    while unfinished:
        done, unfinished = tenant.write(partial(_step, goal=goal), job="rebuild")
        total.sources += done.sources
        total.entities += done.entities
    return total


def _begin(edit: Edit, goal: _Goal) -> bool:
    state, engine = edit.state, goal.engine
    if not goal.keeps_vectors(state):
        state.job = tenants.Job("rebuild")
    else:
        is_reshaped = engine.config.differences(engine_of(str(state.config), None).config)
        # Other bands or weights need only be recorded. With no change at all, the user wants the work done.
        if is_reshaped or (state.job is None and state.config == engine.text):
            state.job = tenants.Job("rebuild", step=1)
        goal.record(state)
    tenants.save(edit.tx, state)
    return state.job is not None


def _step(edit: Edit, goal: _Goal) -> tuple[Rebuilt, bool]:
    job, done = edit.state.job, Rebuilt()
    if job is None or job.step > 0:
        require_engine(edit, goal.engine)
    if job is None:
        return done, False
    job.after = _STEPS[job.step](edit, job.after, done)
    if job.after is None:
        if job.step == 0:
            goal.record(edit.state)
        job.step += 1
    edit.state.job = job if job.step < len(_STEPS) else None
    tenants.save(edit.tx, edit.state)
    return done, edit.state.job is not None


def _drop_vectors(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    """The one step that runs before the tenant records the new embedder."""
    ids = entities.page(edit.tx, after or edit.tx.ids.prefix("e"), _PAGE)
    entities.drop_vectors(edit.tx, ids)
    entities.update(
        edit.tx,
        [Update(node.element, {"er_centroid": None}) for node in entities.nodes(edit.tx, ids).values()],
    )
    return ids[-1] if ids else None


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


def _project_entities(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    ids = mentions.holding(
        edit.tx, entities.page(edit.tx, after or edit.tx.ids.prefix("e"), _PAGE), 5 * _PAGE
    )
    with suppress(msgspec.DecodeError):  # Its entity is then filed twice, which the next step mends.
        edit.load(ids)
    _drop_mistyped_edges(edit, ids)
    projecting.recompute(edit, ids, afresh=True)
    verdicts.show_rejections(edit, ids)
    done.entities = len(ids)
    return ids[-1] if ids else None


def _drop_damaged_blocks(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    if after is None and filing.is_sound(edit):
        return None
    ids = [id for id, _ in blocks.page(edit.tx, after or edit.tx.ids.prefix("k"), 10 * _PAGE)]
    blocks.delete(edit.tx, ids)
    edit.state.entities = 0
    return ids[-1] if ids else None


def _file_entities(edit: Edit, after: str | None, done: Rebuilt) -> str | None:
    if after is None and edit.state.entities:  # The blocks were sound.
        return None
    ids = entities.page(edit.tx, after or edit.tx.ids.prefix("e"), _PAGE)
    for stored in entities.profiles(edit.tx, ids):
        edit.pool.create(stored.entity, edit.engine.matcher.decode(stored.text, None, 0))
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
    _drop_vectors,
    _read_mentions,
    _project_entities,
    _drop_damaged_blocks,
    _file_entities,
    _sift_mentions,
)
