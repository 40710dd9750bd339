"""What a verb works with during one read or one write."""

import zlib
from base64 import b64decode
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property

from neo4j_er.embedding.vectors import Vector, pack, unpack
from neo4j_er.errors import DatabaseError, EmbedderError, NotFound, quoted
from neo4j_er.identity.pool import Block, Pool
from neo4j_er.identity.profile import Profile
from neo4j_er.ids import IdKind, digest
from neo4j_er.operations.arguments import text_argument
from neo4j_er.operations.engine import Engine
from neo4j_er.store import blocks, entities, search, tenants
from neo4j_er.store.database import Database
from neo4j_er.store.transaction import Transaction

# The most profiles that stay in memory from one write to the next, at about 15 kB each.
POOL_LIMIT = 20_000
# Loading a whole tenant pays if it has at most this many entities for each mention to be placed.
_WHOLE_RATIO = 5


class StalePool(DatabaseError):
    """An entity that is in memory was deleted behind our back."""


def index_name(embedder: str | None, dimensions: int) -> str:
    """The name of an embedder's vector index, and of the property that it indexes."""
    return f"er_vector_{digest(f'{dimensions} {embedder}', 6)}"


class View:
    """A tenant, loaded as far as it is asked for."""

    def __init__(
        self, database: Database, tx: Transaction, engine_for: Callable[[tenants.State], Engine]
    ) -> None:
        self.database, self.tx, self._engine_for = database, tx, engine_for
        # The index does not show a transaction its own writes, so asking again would tell nothing new.
        self._nearest: dict[tuple[int, float], dict[bytes, list[str]]] = {}

    @cached_property
    def state(self) -> tenants.State:
        return tenants.read(self.tx)

    @cached_property
    def engine(self) -> Engine:
        return self._engine_for(self.state)

    @cached_property
    def pool(self) -> Pool:
        return Pool(self.state.entities, complete=not self.state.entities)

    @property
    def index(self) -> str | None:
        return index_name(self.state.embedder, self.state.dimensions) if self.state.dimensions else None

    def indexable(self, packed: bytes) -> search.Packed:
        return packed if self.database.indexes_bytes else memoryview(packed).cast("b").tolist()

    def live(self, id: str) -> str:
        """The entity that an id leads to."""
        return self.follow([id])[0][0]

    def follow(self, ids: Sequence[str]) -> list[tuple[str, str]]:
        """The id and summary of the entity that each id leads to."""
        found = entities.follow(self.tx, {text_argument("An entity id", id) for id in ids})
        followed = []
        for id in ids:
            entity, summary, fate = found.get(id, (id, None, None))
            if summary is None and not self.tx.ids.is_id(id):
                raise NotFound(f"{quoted(id)} is no entity id. `find` gives the ids of a name.")
            if summary is None:
                raise NotFound(f"Entity {quoted(id)} {_FATES[fate]} {quoted(self.tx.tenant)}.")
            followed.append((entity, summary))
        return followed

    def expect(self, work: int) -> None:
        """Loads the whole tenant if that is cheaper than fetching candidates for this many mentions."""
        pool = self.pool
        if pool.complete or pool.changed_blocks or pool.size > min(POOL_LIMIT * 3 // 4, _WHOLE_RATIO * work):
            return
        self.pool = Pool()
        for stored in entities.profiles(self.tx, entities.page(self.tx, self.tx.ids.prefix("e"), 2**31)):
            self.pool.create(stored.entity, self._decoded(stored))
        self.pool.changed_blocks.clear()

    def load(self, ids: Iterable[str]) -> None:
        if not self.pool.complete:
            for stored in entities.profiles(self.tx, set(ids) - self.pool.profiles.keys()):
                self.pool.profiles[stored.entity] = self._decoded(stored)

    def load_blocks(self, keys: Iterable[str]) -> None:
        if not self.pool.complete:
            missing = [key for key in set(keys) if key not in self.pool.blocks]
            found = blocks.read(self.tx, missing)
            for key in missing:
                self.pool.load_block(key, found.get(key) or Block())

    def gather(self, profiles: Sequence[Profile]) -> None:
        """Loads what these profiles' keys find."""
        if not self.pool.complete:
            matcher = self.engine.matcher
            self.load_blocks(key for profile in profiles for key in matcher.lookups(profile))
            self.load(id for profile in profiles for id in matcher.shortlist(profile, self.pool))

    def stored_nearest(self, vectors: Sequence[Vector], limit: int, cosine: float) -> list[list[str]]:
        if not (self.index and vectors):
            return [[] for _ in vectors]
        self.require_size(len(vectors[0]))
        asked, known = [pack(vector) for vector in vectors], self._nearest.setdefault((limit, cosine), {})
        new = [packed for packed in dict.fromkeys(asked) if packed not in known]
        found = search.nearest(
            self.tx, self.index, [*map(self.indexable, new)], self.pool.size, limit, cosine
        )
        self.load(id for ids in found for id in ids)
        known.update(zip(new, found, strict=True))
        return [known[packed] for packed in asked]

    def require_size(self, dimensions: int) -> None:
        self.state.dimensions = self.state.dimensions or dimensions
        if dimensions != self.state.dimensions:
            raise EmbedderError(
                f"The embedder {quoted(self.state.embedder)} gives vectors of size {dimensions}, but tenant "
                f"{quoted(self.tx.tenant)} holds size {self.state.dimensions}. Run `rebuild` to change over."
            )

    def relationship_type(self, predicate: str) -> str:
        return (
            predicate
            if _admitted(predicate, self.state.predicates, self.engine.config.predicates.limit)
            else "RELATED_TO"
        )

    def label(self, label: str | None) -> str | None:
        limit = self.engine.config.projection.label_limit
        return label if label and _admitted(label, self.state.labels, limit) else None

    def _decoded(self, stored: entities.StoredProfile) -> Profile:
        vector = unpack(b64decode(stored.centroid)) if stored.centroid else None
        return self.engine.matcher.decode(stored.text, vector, stored.vectors)


class Edit(View):
    """A view under the tenant's lock."""

    deletes_adopted = False  # whether a host's node goes with its mention, rather than back to the host

    def __init__(
        self,
        database: Database,
        tx: Transaction,
        engine_for: Callable[[tenants.State], Engine],
        state: tenants.State,
        lacks_vectors: bool,
        token: str,
    ) -> None:
        super().__init__(database, tx, engine_for)
        self.state, self.token = state, token
        self.lacks_vectors = lacks_vectors
        self.summaries: dict[str, str] = {}  # as this write last stored them, by entity
        if state.config is None:
            state.config, state.embedder = self.engine.text, self.engine.embedder

    def new_id(self, kind: IdKind) -> str:
        self.state.clock += 1
        return self.tx.ids.at(kind, self.state.clock)

    @property
    def is_worth_keeping(self) -> bool:
        return (
            "pool" in vars(self)
            and len(self.pool.profiles) <= POOL_LIMIT
            and len(self.pool.blocks) <= 10 * POOL_LIMIT
        )

    def finish(self) -> None:
        if "pool" in vars(self):
            changed: Collection[str] = self.pool.changed_blocks
            self.load_blocks(changed)
            blocks.write(self.tx, {key: self.pool.blocks[key] for key in changed})
            self.pool.changed_blocks.clear()
            self.state.entities = self.pool.size
        tenants.save(self.tx, self.state)


_FATES = {
    None: "is unknown, or was forgotten with all of tenant",
    "withdrawn": "was withdrawn: no source mentions it any more in tenant",
    "forgotten": "was forgotten in tenant",
}


def _admitted(name: str, admitted: set[int], limit: int) -> bool:
    """The first `limit` names become schema. Only checksums are kept, so that `forget` leaves no text."""
    checksum = zlib.crc32(name.encode())
    if len(admitted) < limit:
        admitted.add(checksum)
    return checksum in admitted
