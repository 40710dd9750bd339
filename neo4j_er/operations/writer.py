"""Makes one tenant's writes serial, and each happen once, whatever fails on the way."""

import secrets
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from neo4j_er.errors import Conflict, LockTimeout, quoted
from neo4j_er.identity.pool import Pool
from neo4j_er.ids import Ids
from neo4j_er.operations.engine import Engine
from neo4j_er.operations.workspace import Edit, StalePool
from neo4j_er.store import tenants
from neo4j_er.store.database import Database, Session
from neo4j_er.store.draft import Draft
from neo4j_er.store.transaction import Transaction

T = TypeVar("T")

# Enough to recognise our own commit after many other writers' have followed it.
_TOKENS_KEPT = 64
# A draft's wait for the lock cannot be told from its planning, which can take a cold server seconds.
_LEAST_TIMEOUT_FOR_DRAFTS = 10


class _Kept(NamedTuple):
    """What our last write left in memory."""

    engine: Engine
    pool: Pool
    lacks_vectors: bool


@dataclass(slots=True)
class _Call(Generic[T]):
    work: Callable[[Edit], T]
    token: str = field(default_factory=partial(secrets.token_hex, 6))
    sent: list[T] = field(default_factory=list)  # the result of the last attempt that tried to commit

    def finish(self, edit: Edit, result: T) -> None:
        edit.state.tokens = [*edit.state.tokens[-_TOKENS_KEPT:], self.token]
        edit.finish()
        self.sent = [result]


class Writer:
    def __init__(
        self, database: Database, tenant: str, engine: Callable[[tenants.State], Engine], lock_timeout: float
    ) -> None:
        self._database, self._tenant, self._ids = database, tenant, Ids(tenant)
        self._engine, self._lock_timeout = engine, lock_timeout
        self._kept: dict[str | None, _Kept] = {}  # under its write's token, for one thread to take out

    def write(
        self,
        work: Callable[[Edit], T],
        *,
        commit: bool = True,
        job: str | None = None,
        seen: tenants.State | None = None,
    ) -> T:
        """Runs the work in one transaction, with no other write in between. It may be run more than once.

        While the tenant is in the middle of a job that rewrites all of it, only that `job` may write.
        Small work passes the state that it has just `seen`. If the last write was ours, it runs as a draft.
        """
        self._database.require_schema()
        call = _Call(work)
        if seen and self._is_drafted(call, seen):
            return call.sent[0]
        attempt = partial(self._locked, call=call, commit=commit, job=job)
        try:
            return self._database.attempt(attempt, write=True)
        except StalePool:
            return self._database.attempt(attempt, write=True)

    def _is_drafted(self, call: _Call[T], seen: tenants.State) -> bool:
        if seen.job or seen.expected or self._lock_timeout < _LEAST_TIMEOUT_FOR_DRAFTS:
            return False
        kept = self._kept.get(seen.token)
        if not kept or kept.lacks_vectors or not self._kept.pop(seen.token, None):
            return False
        try:
            with self._database.session(write=True) as session:
                tx = Draft(session, self._tenant, self._ids)
                edit = self._resumed(
                    Edit(self._database, tx, self._engine, seen.copy(), False, call.token), kept
                )
                call.finish(edit, call.work(edit))
                with self._waiting(call):
                    tx.commit(call.token, str(seen.token))
        except LockTimeout:
            raise
        except Exception:  # It may have read half of another's write. Under the lock a true fault recurs.
            return False
        self._keep(edit)
        return True

    def _locked(self, session: Session, call: _Call[T], commit: bool, job: str | None) -> T:
        # The session's end rolls it back. As a context manager it would, after a failed query, touch a
        # connection that is back in the driver's pool, and so hang or roll back another thread's work.
        transaction = session.begin_transaction(metadata={"er_token": call.token})
        edit = self._lock(Transaction(transaction, self._tenant, self._ids), call, job)
        if call.sent and call.token in edit.state.tokens:  # Only the commit's reply was lost.
            transaction.commit()  # Only a commit gives the bookmark that later reads must wait for.
            return call.sent[0]
        result = call.work(edit)
        if is_due := commit and edit.tx.has_written:
            call.finish(edit, result)
        edit.tx.flush()  # A dry run fails where the real one would.
        if is_due:
            transaction.commit()
        else:
            transaction.rollback()
        if commit:
            self._keep(edit)
        return result

    def _lock(self, tx: Transaction, call: _Call[T], job: str | None) -> Edit:
        with self._waiting(call):
            state, lacks_vectors = tenants.lock(tx, call.token)
        if state.job and job not in (state.job.verb, "forget"):
            raise Conflict(
                f"Tenant {quoted(self._tenant)} is in the middle of `{state.job.verb}`. "
                "Wait for that, or run it again to finish it."
            )
        kept = self._kept.pop(state.token, None)
        self._kept = {}
        edit = Edit(self._database, tx, self._engine, state, lacks_vectors, call.token)
        return edit if job else self._resumed(edit, kept)

    def _waiting(self, call: _Call[T]) -> AbstractContextManager[None]:
        return self._database.lock_wait(call.token, self._lock_timeout, quoted(self._tenant))

    @staticmethod
    def _resumed(edit: Edit, kept: _Kept | None) -> Edit:
        if kept and kept.engine is edit.engine:
            edit.pool = kept.pool
        return edit

    def _keep(self, edit: Edit) -> None:
        if edit.state.token and edit.is_worth_keeping:
            self._kept = {edit.state.token: _Kept(edit.engine, edit.pool, edit.lacks_vectors)}
