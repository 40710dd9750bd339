"""A dry run places its batches in a pool that is never stored, so that not even the schema is written."""

from functools import partial
from itertools import count

from neo4j_er.identity.pool import Pool
from neo4j_er.operations import preparing
from neo4j_er.operations.adoption import placing
from neo4j_er.operations.adoption.reading import Batch
from neo4j_er.operations.adoption.surviving import Survivors
from neo4j_er.operations.adoption.tally import Outcome
from neo4j_er.operations.tenant import Tenant
from neo4j_er.operations.workspace import View


class Rehearsal:
    def __init__(self, tenant: Tenant, survivors: Survivors) -> None:
        self._tenant, self._survivors = tenant, survivors
        self._pool: Pool | None = None
        self._entities: dict[str, str] = {}
        self._names: set[str] = set()
        self._numbers = count()

    def embed(self, batch: Batch) -> None:
        preparing.embed_new(batch.engine, batch.items, self._names)

    def take(self, batch: Batch) -> Outcome:
        return self._tenant.read(partial(self._place, batch=batch))

    def _place(self, view: View, batch: Batch) -> Outcome:
        if self._pool is not None:
            view.pool = self._pool
        self._entities |= batch.neighbours(view)
        placed = placing.place(view, batch.items, self._entities, lambda: f"new-{next(self._numbers):012}")
        self._pool = view.pool
        ids = {element: element for element in placed}
        return Outcome.of(view, batch.items, placed, ids, self._survivors.heirs(placed))
