"""One tenant as a client sees it: its engine, its reads and its writes."""

import threading
from collections.abc import Callable
from functools import cached_property
from typing import TypeVar

from neo4j_er.config import Config
from neo4j_er.documents import MAX_NAME
from neo4j_er.embedding import Embedder, Encoder
from neo4j_er.errors import ConfigError, InputError, quoted
from neo4j_er.ids import Ids
from neo4j_er.operations.arguments import text_argument
from neo4j_er.operations.engine import Engine, engine_for, engine_of, text_of
from neo4j_er.operations.workspace import View
from neo4j_er.operations.writer import Writer
from neo4j_er.store import tenants
from neo4j_er.store.database import Database
from neo4j_er.store.transaction import Transaction

T = TypeVar("T")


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
        self._encoder = None if embedder is None else Encoder(embedder)
        self._last_engine: Engine | None = None
        self._engines: dict[tuple[str | None, str | None], Engine] = {}
        self.write = Writer(database, name, self.engine, lock_timeout).write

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
