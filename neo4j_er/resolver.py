"""The public verbs."""

import getpass
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self

from neo4j_er import results
from neo4j_er.config import Config
from neo4j_er.embedding import Embedder
from neo4j_er.errors import InputError
from neo4j_er.operations import (
    browsing,
    check,
    dream,
    explain,
    export,
    find,
    forget,
    history,
    ingest,
    pending,
    rebuild,
    resolve,
    retract,
    review,
    show,
    split,
    undo,
)
from neo4j_er.operations.adoption import adopt, undoing
from neo4j_er.operations.adoption.profile import load_profile
from neo4j_er.operations.tenant import Tenant
from neo4j_er.store.connection import Driver, connect
from neo4j_er.store.database import Database

if TYPE_CHECKING:
    from neo4j_er.evaluation.bench import Bench
    from neo4j_er.evaluation.inputs import Documents, Labels
    from neo4j_er.evaluation.reports import Evaluation, Tuning


class Resolver:
    """One tenant of one Neo4j database. Threads may share a resolver.

    Given no `config`, it uses the one that the tenant was filled with. An `embedder` object takes the
    place of the config's. A write waits at most `lock_timeout` seconds for another writer of the tenant.
    Wherever an entity id goes, that of a merged-away entity works too.
    """

    def __init__(
        self,
        driver: Driver,
        tenant: str = "default",
        config: Config | None = None,
        *,
        database: str | None = None,
        embedder: Embedder | None = None,
        lock_timeout: float = 60,
    ) -> None:
        self.driver = driver
        self.tenant = tenant
        self._options: dict[str, Any] = {"database": database, "lock_timeout": lock_timeout}
        self._tenant = Tenant(Database.of(driver, database), tenant, config, embedder, lock_timeout)
        self._owns_driver = False

    @classmethod
    def connect(
        cls,
        tenant: str = "default",
        config: Config | None = None,
        *,
        embedder: Embedder | None = None,
        lock_timeout: float = 60,
    ) -> Self:
        """Connects as NEO4J_URI, NEO4J_USERNAME, NEO4J_PASSWORD and NEO4J_DATABASE say.

        With no URI it uses the local server, starting it if need be, and says so on stderr.
        """
        driver, database = connect()
        try:
            resolver = cls(
                driver, tenant, config, database=database, embedder=embedder, lock_timeout=lock_timeout
            )
        except BaseException:
            driver.close()
            raise
        resolver._owns_driver = True
        return resolver

    def for_tenant(self, tenant: str, config: Config | None = None) -> "Resolver":
        """Another tenant on the same connection, with any config and embedder that this one was given."""
        given = self._tenant
        return Resolver(self.driver, tenant, config or given.config, embedder=given.embedder, **self._options)

    def close(self) -> None:
        """Closes the driver if `connect` opened it."""
        if self._owns_driver:
            self.driver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def config(self) -> Config:
        """The config in force."""
        return self._tenant.read(lambda view: view.engine.config)

    def ingest(
        self,
        documents: Iterable[object],
        *,
        replace: bool = False,
        progress: Callable[[results.IngestReport], None] | None = None,
        assignments: bool = True,
    ) -> results.IngestReport:
        """Stores and resolves dicts or models, in batches. Each document commits whole.

        A known source with other content is refused unless `replace` is set. Valid documents are stored
        even if others are not; an IngestError then lists those and carries the report. A reader may yield
        an InputError in place of a document that it could not read, to have it listed too. `progress` is
        called after each batch. Without `assignments`, `report.entities` stays empty and memory flat.
        """
        return ingest.ingest(self._tenant, documents, replace, progress, assignments)

    def resolve(
        self, name: str, type: str | None = None, source: str | None = None, **fields: Any
    ) -> results.Entity:
        """Finds or creates an entity, by adding a mention to `source`. Repeating a call writes nothing."""
        return resolve.resolve(self._tenant, {"name": name, "type": type, **fields}, source)

    def find(
        self, name: str, type: str | None = None, *, limit: int = 10, **fields: Any
    ) -> list[results.Found]:
        """The entities that a mention with these fields may be, best first. Writes nothing."""
        return find.find(self._tenant, {"name": name, "type": type, **fields}, _count("limit", limit))

    def search(self, text: str, *, limit: int = 20) -> list[results.Entity]:
        """Entities with each word of the text in a name or alias. A new name takes a moment to be found."""
        return browsing.search(self._tenant, text, _count("limit", limit))

    def overview(self, *, limit: int = 10) -> results.Overview:
        """The largest entities, the least certain joins and the latest runs. It reads the whole tenant."""
        return browsing.overview(self._tenant, _count("limit", limit))

    def show(self, entity_id: str, *, limit: int = 20) -> results.EntityDetails:
        """The entity, with at most `limit` of its facts and of its mentions."""
        return show.show(self._tenant, entity_id, _count("limit", limit))

    def explain(self, a: str | tuple[str, str], b: str | None = None) -> results.Explanation:
        """The score of two entities, or why a mention joined its entity.

        A mention is given as the id of its join, or as its source and its id there.
        """
        return explain.explain(self._tenant, a, b)

    def history(
        self, entity_id: str | None = None, since: str | datetime | None = None, *, limit: int | None = None
    ) -> list[results.Event]:
        """Joins, merges, splits and verdicts, oldest first. `since` is a time or an event's id."""
        return history.history(
            self._tenant, entity_id, since, None if limit is None else _count("limit", limit)
        )

    def pending(
        self,
        about: str | None = None,
        limit: int = 50,
        *,
        type: str | None = None,
        offset: int = 0,
        order: Literal["confidence", "edges"] = "confidence",
    ) -> list[results.PendingPair]:
        """The review queue, most confident first with each entity's rivals together, or most edges first."""
        return pending.pending(
            self._tenant, about, type, _count("offset", offset), _count("limit", limit), order
        )

    def accept(
        self, a: str, b: str, *, actor: str | None = None, note: str | None = None, if_pending: bool = False
    ) -> results.Verdict:
        """Says that two entities are one, and merges them.

        With `if_pending`, here and in `reject`, a pair that has left the queue raises Conflict.
        """
        return review.answer(self._tenant, a, b, True, _actor(actor), note, if_pending)

    def reject(
        self, a: str, b: str, *, actor: str | None = None, note: str | None = None, if_pending: bool = False
    ) -> results.Verdict:
        """Says that two entities are not one. They are never merged automatically, nor asked about again."""
        return review.answer(self._tenant, a, b, False, _actor(actor), note, if_pending)

    def answer(
        self, answers: Iterable[tuple[str, str, bool]], *, actor: str | None = None, note: str | None = None
    ) -> results.Answers:
        """Gives many verdicts, as (a, b, same). One that contradicts a standing verdict is refused."""
        return review.answer_all(self._tenant, answers, _actor(actor), note)

    def revoke(
        self, verdict_id: str, *, actor: str | None = None, note: str | None = None
    ) -> results.Verdict:
        """Takes a verdict back. It moves no mention: `split` undoes a merge."""
        return review.revoke(self._tenant, verdict_id, _actor(actor), note)

    def retract(
        self, verdict_id: str, *, actor: str | None = None, note: str | None = None
    ) -> results.Verdict:
        """Revokes a verdict, undoes any merge that it made, and queues the pair again."""
        return retract.retract(self._tenant, verdict_id, _actor(actor), note)

    def verdicts(self, actor: str | None = None, *, limit: int | None = None) -> list[results.Verdict]:
        """The verdicts in force, of one actor or of all. The latest is first: retract them in this order."""
        return browsing.verdicts(self._tenant, actor, 2**31 if limit is None else _count("limit", limit))

    def merge(
        self, a: str, b: str, *, actor: str | None = None, note: str | None = None
    ) -> results.MergeEvent:
        """Makes two entities one. The better connected, then the older, keeps its id."""
        return review.merge(self._tenant, a, b, _actor(actor), note)

    def split(
        self,
        id: str,
        mentions: Iterable[tuple[str, str]] = (),
        *,
        sources: Iterable[str] = (),
        actor: str | None = None,
        note: str | None = None,
        dry_run: bool = False,
    ) -> results.Split:
        """Undoes the merge or join with this id, or takes mentions or whole sources out of an entity.

        A dry run changes nothing, and its `preview` shows the two halves with their facts.
        """
        return split.split(self._tenant, id, mentions, sources, _actor(actor), note, dry_run)

    def rename(self, entity_id: str, name: str) -> results.Entity:
        """Gives an entity a name that later mentions do not change."""
        return resolve.rename(self._tenant, entity_id, name)

    def drop_alias(self, entity_id: str, alias: str) -> results.Entity:
        """Keeps a name out of an entity's aliases for good. The mentions that use it stay."""
        return resolve.drop_alias(self._tenant, entity_id, alias)

    def dream(self, dry_run: bool = False, *, all: bool = False) -> results.Run:
        """Applies answers given in Cypher, then revisits what is new or changed, or `all` entities."""
        return dream.dream(self._tenant, dry_run, all)

    def adopt(
        self,
        profile: str | Path | Mapping[str, Any],
        dry_run: bool = False,
        *,
        progress: Callable[[int, int], None] | None = None,
    ) -> results.Adoption:
        """Resolves, in place, the nodes of another library's graph that are not adopted yet.

        `profile` is "graphrag", "langchain", "llamaindex", "graphiti", a TOML file or its fields.
        `progress` is called after each batch with the nodes done and their total.
        """
        return adopt.adopt(self._tenant, self._tenant_named, load_profile(profile), dry_run, progress)

    def _tenant_named(self, name: str) -> Tenant:
        return self.for_tenant(name)._tenant

    def undo(self, run_id: str) -> results.Run:
        """Takes a run back. A dream's pairs wait for review; an adopted graph is its host's again."""
        if isinstance(run_id, str) and run_id.startswith(self._tenant.ids.prefix("a")):
            return undoing.undo(self._tenant, self._tenant_named, run_id)
        return undo.undo(self._tenant, run_id)

    def forget(
        self,
        *,
        source: str | None = None,
        prefix: str | None = None,
        entity: str | None = None,
        everything: bool = False,
        delete_adopted: bool = False,
    ) -> results.Forgotten:
        """Erases a source, the sources with a prefix, an entity's mentions, or the whole tenant.

        An adopted node goes back to its host as it was, unless `delete_adopted` is set.
        """
        return forget.forget(self._tenant, source, prefix, entity, everything, delete_adopted)

    def rebuild(self) -> results.Rebuilt:
        """Brings the tenant up to this resolver's config and embedder. Run it again to resume."""
        return rebuild.rebuild(self._tenant)

    def export(self, *, assignments: bool = False) -> Iterator[dict[str, Any]]:
        """Entities, then derived edges, each with a `kind`; or rows of `source`, `mention` and `entity`."""
        return export.assignments(self._tenant) if assignments else export.graph(self._tenant)

    def evaluate(
        self, labels: "Labels", documents: "Documents | None" = None, *, encoding: str = "utf-8"
    ) -> "Evaluation":
        """Measures this resolver's config on labelled pairs, or on documents and their gold labels.

        Either may be a file. Pairs are (left, right, label) or (left, right, label, type), and gold labels
        map (source, mention) to an entity. The tenant's data is neither read nor changed.
        """
        from neo4j_er.evaluation.evaluate import evaluate

        return evaluate(self, self._bench(), labels, documents, encoding)

    def tune(
        self,
        labels: "Labels | None" = None,
        documents: "Documents | None" = None,
        *,
        precision: float = 0.98,
        encoding: str = "utf-8",
    ) -> "Tuning":
        """Finds bands for a wanted precision, from labels as `evaluate` takes them or else the verdicts."""
        from neo4j_er.evaluation.tune import tune

        return tune(self, self._bench(), labels, documents, precision, encoding)

    def _bench(self) -> "Bench":
        from neo4j_er.evaluation.bench import Bench

        # A config on trial may differ from the one that shaped the tenant.
        return Bench(self._tenant.read(lambda view: self._tenant.wanted_engine(view.state)))

    def check(self) -> results.CheckReport:
        """Tests invariants 1 to 5 against the stored graph."""
        return check.check(self._tenant)

    def stats(self) -> results.Stats:
        return browsing.stats(self._tenant)

    def cypher(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """Runs a query of the caller's, with `$tenant` set. In its rows, nodes and edges are dicts."""
        return self._tenant.database.run_text(query, {"tenant": self.tenant, **parameters})


def _count(name: str, value: int) -> int:
    if not isinstance(value, int) or not 0 <= value < 2**31:
        raise InputError(f"{name} must be a whole number from 0, not {value!r}")
    return value


def _actor(given: str | None) -> str:
    try:
        return given or getpass.getuser()
    except (KeyError, OSError):  # A container's user often has no name.
        return "user"
