"""Reads and writes of one tenant. Writes take its lock, so they are serial."""

import secrets
import threading
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from neo4j_er.config import Config
from neo4j_er.documents import MAX_NAME
from neo4j_er.embedding import Embedder, Encoder
from neo4j_er.errors import ConfigError, Conflict, InputError, quoted
from neo4j_er.identity.pool import Pool
from neo4j_er.ids import Ids
from neo4j_er.operations.arguments import text_argument
from neo4j_er.operations.engine import Engine, engine_for, engine_of, text_of
from neo4j_er.operations.workspace import Edit, StalePool, View
from neo4j_er.store import tenants
from neo4j_er.store.database import Database, Session
from neo4j_er.store.transaction import Transaction

T = TypeVar("T")

# Enough to recognise our own commit after many other writers' have followed it.
_TOKENS_KEPT = 64


class Tenant:
    def __init__(
        self,
        database: Database,
        name: str,
        config: Config | None,
        embedder: Embedder | None,
        lock_timeout: float,
    ) -> None:
        if not (config is None or isinstance(config, Config)):
            raise ConfigError(
                f"config must be a Config, such as Config.load(path) gives, not {quoted(config)}"
            )
        if not (isinstance(lock_timeout, int | float) and 0 < lock_timeout < threading.TIMEOUT_MAX):
            raise InputError(f"lock_timeout must be a number of seconds above 0, not {quoted(lock_timeout)}")
        self.name = text_argument("tenant", name, MAX_NAME // 2)
        self.database, self.config, self.embedder = database, config, embedder
        self.ids = Ids(name)
        self._lock_timeout = lock_timeout
        self._encoder = None if embedder is None else Encoder(embedder)
        self._last_engine: Engine | None = None
        self._engines: dict[tuple[str | None, str | None], Engine] = {}
        # The pool as our last write left it, under that write's token. Whoever holds the lock takes it out.
        self._pools: dict[str, tuple[Engine, Pool]] = {}

    @cached_property
    def _config_text(self) -> str | None:
        return None if self.config is None else text_of(self.config)

    def engine(self, state: tenants.State) -> Engine:
        key = state.config, state.embedder
        if key not in self._engines:
            self._engines[key] = engine_for(state, self.name, self._config_text, self._encoder)
        self._last_engine = self._engines[key]
        return self._engines[key]

    def wanted_engine(self, state: tenants.State) -> Engine:
        """The engine that this client asks for, whether or not the tenant was shaped by it."""
        if self.config is None and self._encoder is None:
            return self.engine(state)
        return engine_of(self._config_text or state.config or "{}", self._encoder)

    def read(self, work: Callable[[View], T]) -> T:
        """Runs the work without the lock. Each of its queries sees the latest commits."""
        return self.database.attempt(
            lambda session: work(View(self.database, Transaction(session, self.name, self.ids), self.engine)),
            write=False,
        )

    def read_at_once(self, work: Callable[[View, Engine], T]) -> T:
        """For work that needs the engine before its one query, which sets the view's state.

        It gets the engine that was used last, and runs again if the state calls for another.
        """

        def guessing(view: View) -> T:
            engine = self._last_engine or view.engine
            result = work(view, engine)
            return result if view.engine == engine else work(view, view.engine)

        return self.read(guessing)

    def write(self, work: Callable[[Edit], T], *, commit: bool = True, job: str | None = None) -> T:
        """Runs the work under the lock, in one transaction. It may be run again after a fault.

        While the tenant is in the middle of a job that rewrites all of it, only that `job` may write.
        """
        self.database.require_schema()
        token = secrets.token_hex(6)
        sent: list[T] = []

        def attempt(session: Session) -> T:
            with session.begin_transaction(metadata={"er_token": token}) as transaction:
                edit = self._lock(Transaction(transaction, self.name, self.ids), token, job)
                if sent and token in edit.state.tokens:  # The commit happened, and only its reply was lost.
                    transaction.commit()  # Only a commit gives the bookmark that later reads must wait for.
                    return sent[0]
                result = work(edit)
                if commit and edit.tx.has_written:
                    edit.state.tokens = [*edit.state.tokens[-_TOKENS_KEPT:], token]
                    edit.finish()
                    edit.tx.flush()
                    sent[:] = [result]
                    transaction.commit()
                else:
                    edit.tx.flush()  # A dry run fails where the real one would.
                    transaction.rollback()
                if commit and edit.state.tokens and edit.is_worth_keeping:
                    self._pools = {edit.state.tokens[-1]: (edit.engine, edit.pool)}
                return result

        try:
            return self.database.attempt(attempt, write=True)
        except StalePool:
            return self.database.attempt(attempt, write=True)

    def _lock(self, tx: Transaction, token: str, job: str | None) -> Edit:
        with self.database.lock_wait(token, self._lock_timeout, quoted(self.name)):
            state, lacks_vectors = tenants.lock(tx, token)
        if state.job and job not in (state.job.verb, "forget"):
            raise Conflict(
                f"Tenant {quoted(self.name)} is in the middle of `{state.job.verb}`. "
                "Wait for that, or run it again to finish it."
            )
        edit = Edit(self.database, tx, self.engine, state, lacks_vectors)
        pools, self._pools = self._pools, {}
        kept = pools.get(state.tokens[-1]) if state.tokens else None
        if kept and not job and kept[0] is edit.engine:
            edit.pool = kept[1]
        return edit
