"""`rebuild`: reads every document again under another config or embedder. No mention changes entity.

The tenant's node holds the step and the place in it, so the job resumes, and other writers are refused.
"""

from dataclasses import dataclass
from functools import partial

from neo4j_er.config import Config
from neo4j_er.operations import preparing
from neo4j_er.operations.collecting import rare_collections
from neo4j_er.operations.engine import Engine, engine_of
from neo4j_er.operations.ingest import require_engine
from neo4j_er.operations.rederiving import FIRST_WITH_VECTORS_KEPT, STEPS
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import Edit, index_name
from neo4j_er.results import Rebuilt
from neo4j_er.store import tenants
from neo4j_er.store.tenants import Job, State


@dataclass(frozen=True, slots=True)
class _Goal:
    engine: Engine
    dimensions: int

    def keeps_vectors(self, state: State) -> bool:
        stored = state.embedder, state.dimensions, _config_of(state).matching.embed
        return stored == (self.engine.embedder, self.dimensions, self.engine.config.matching.embed)

    def job(self, state: State) -> Job | None:
        """An unfinished job goes on, unless it has passed a step whose work no longer holds."""
        if not self.keeps_vectors(state):
            step = 0
        elif self.engine.config.differences(_config_of(state)):
            step = FIRST_WITH_VECTORS_KEPT
        elif state.job or state.config != self.engine.text:  # Other bands or weights are only recorded.
            return state.job
        else:  # With no change at all, the user wants the work done.
            step = FIRST_WITH_VECTORS_KEPT
        if state.job and state.job.step < max(step, 1):
            return state.job
        return Job("rebuild", step)

    def record(self, state: State) -> None:
        config = self.engine.config
        # Under a lower limit, names compete anew for a place in the schema.
        if len(state.predicates) > config.predicates.limit:
            state.predicates = set()
        if len(state.labels) > config.projection.label_limit:
            state.labels = set()
        state.config, state.embedder = self.engine.text, self.engine.embedder
        state.dimensions = self.dimensions


@rare_collections()
def rebuild(tenant: Tenant) -> Rebuilt:
    goal, total = _goal_of(tenant), Rebuilt()
    unfinished = tenant.write(partial(_begin, goal=goal), job="rebuild")
    while unfinished:
        done, unfinished = tenant.write(partial(_step, goal=goal), job="rebuild")
        total.sources += done.sources
        total.entities += done.entities
    return total


def _goal_of(tenant: Tenant) -> _Goal:
    engine = tenant.read(lambda view: tenant.wanted_engine(view.state))
    preparing.embed(engine, [])
    # Embedding something now also shows that the embedder works, before anything is changed.
    dimensions = engine.encoder.encode(["size"]).shape[1] if engine.encoder else 0
    if dimensions:
        tenant.database.require_vector_index(index_name(engine.embedder, dimensions), dimensions)
    return _Goal(engine, dimensions)


def _config_of(state: State) -> Config:
    return engine_of(str(state.config), None).config


def _begin(edit: Edit, goal: _Goal) -> bool:
    state = edit.state
    state.job = goal.job(state)
    if goal.keeps_vectors(state):
        goal.record(state)
    tenants.save(edit.tx, state)
    return state.job is not None


def _step(edit: Edit, goal: _Goal) -> tuple[Rebuilt, bool]:
    job, done = edit.state.job, Rebuilt()
    if job is None or job.step > 0:
        require_engine(edit, goal.engine)
    if job is None:
        return done, False
    job.after = STEPS[job.step](edit, job.after, done)
    if job.after is None:
        if job.step == 0:
            goal.record(edit.state)
        job.step += 1
    edit.state.job = job if job.step < len(STEPS) else None
    tenants.save(edit.tx, edit.state)
    return done, edit.state.job is not None
