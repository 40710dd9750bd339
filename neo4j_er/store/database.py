"""One Neo4j database: its sessions, retries and schema."""

import random
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any, ClassVar, TypeVar
from weakref import WeakKeyDictionary, proxy

import neo4j
from neo4j.exceptions import DriverError, Neo4jError
from neo4j.graph import Node, Path, Relationship

from neo4j_er.errors import DatabaseError, InputError, LockTimeout
from neo4j_er.store import schema
from neo4j_er.store.failures import first_cause, is_lost_race, is_transient, translated
from neo4j_er.store.statements import query_text

T = TypeVar("T")
Session = neo4j.Session

# As long as the driver's own retries last: enough for a cluster to elect a leader.
_RETRY_SECONDS = 30
# A deadlock lets its other party finish, so it is worth retrying however slowly the work goes.
_MOST_RACES = 100
# Earlier releases write wrong labels and types when these are parameters.
_OLDEST_LTS, _OLDEST_CALENDAR = (5, 26, 4), (2025, 3)


def is_supported(version: str) -> bool:
    numbers = tuple(map(int, re.findall(r"\d+", version)[:3]))
    return _OLDEST_LTS <= numbers < (6,) or numbers >= _OLDEST_CALENDAR


class Database:
    """Shared by all resolvers on one driver and database, so that each check is made once."""

    _known: ClassVar[WeakKeyDictionary[neo4j.Driver, dict[str | None, "Database"]]] = WeakKeyDictionary()

    def __init__(self, driver: neo4j.Driver, name: str | None) -> None:
        self._driver: neo4j.Driver = proxy(driver)
        self._name = name
        self._bookmarks = driver.execute_query_bookmark_manager
        self._supported = False
        self._indexes: set[str] = set()
        self._schema_lock = threading.Lock()
        self.indexes_bytes = True

    @classmethod
    def of(cls, driver: neo4j.Driver, name: str | None) -> "Database":
        if not isinstance(driver, neo4j.Driver):
            raise InputError(f"A resolver needs a synchronous neo4j.Driver, not a {type(driver).__name__}.")
        known = cls._known.setdefault(driver, {})
        return known.get(name) or known.setdefault(name, cls(driver, name))

    def session(self, *, write: bool) -> neo4j.Session:
        return self._driver.session(
            database=self._name,
            default_access_mode=neo4j.WRITE_ACCESS if write else neo4j.READ_ACCESS,
            bookmark_manager=self._bookmarks,
            notifications_min_severity="OFF",
            fetch_size=-1,
        )

    def require_version(self) -> None:
        if self._supported:
            return
        version = self._driver.get_server_info().agent.partition("/")[2]
        if not is_supported(version):
            raise DatabaseError(
                f"Neo4j {version} is too old: use 5.26.4 or a later 5.26, or 2025.03 or later."
            )
        self._supported = True

    def attempt(self, work: Callable[[neo4j.Session], T], *, write: bool) -> T:
        """Runs the work, and again within milliseconds if it fails for a passing reason."""
        deadline, races, pause = None, 0, 0.002
        with translated():
            self.require_version()
            while True:
                try:
                    with self.session(write=write) as session:
                        return work(session)
                except (Neo4jError, DriverError) as raised:
                    error = first_cause(raised)
                    if is_lost_race(error) and races < _MOST_RACES:
                        races += 1
                    else:
                        deadline = deadline or time.monotonic() + _RETRY_SECONDS
                        if not is_transient(error) or time.monotonic() > deadline:
                            raise
                time.sleep(pause * random.uniform(0.5, 1.5))
                pause = min(pause * 2, 0.5)

    def require_schema(self) -> None:
        with self._schema_lock:
            if not self._indexes:
                self._indexes = self.attempt(schema.create, write=True)
                self.indexes_bytes = self.attempt(schema.compares_bytes, write=False)

    def require_vector_index(self, name: str, dimensions: int) -> None:
        self.require_schema()
        with self._schema_lock:
            if name not in self._indexes:
                self.attempt(
                    lambda session: schema.create_vector_index(session, name, dimensions), write=True
                )
                self._indexes.add(name)

    @contextmanager
    def lock_wait(self, token: str, seconds: float, tenant: str) -> Iterator[None]:
        """Ends the transaction marked with the token unless the block is done in time.

        Neo4j has no limit on one lock wait, and a transaction's own limit would also cut long work short.
        """
        expired = threading.Event()

        def terminate() -> None:
            expired.set()
            with suppress(Neo4jError, DriverError), self.session(write=True) as session:
                session.run(query_text("schema/terminate"), token=token).consume()

        timer = threading.Timer(seconds, terminate)
        timer.daemon = True
        timer.start()
        try:
            yield
        except Neo4jError:
            if not expired.is_set():
                raise
        finally:
            timer.cancel()
        if expired.is_set():
            raise LockTimeout(
                f"Another writer held the lock on tenant {tenant} for {seconds:g} seconds. "
                "Try again, or pass a longer lock_timeout; SHOW TRANSACTIONS names the holder."
            )

    def run_text(self, query: str, parameters: dict[str, Any]) -> list[dict[str, Any]]:
        """Runs a user's query once, as it may not be safe to repeat."""
        with translated(), self.session(write=True) as session:
            try:
                return [_plain(dict(record)) for record in session.run(query, parameters)]
            except (OverflowError, UnicodeError) as error:
                raise InputError(f"The query or a parameter cannot be sent to Neo4j: {error}") from None


def _plain(value: Any) -> Any:
    """The driver's `data()` would leave out an edge's properties, and so a pair's status and confidence."""
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return _plain([value.start_node, *chain.from_iterable(steps)])
    if isinstance(value, Node | Relationship | dict):
        return {name: _plain(item) for name, item in value.items()}
    return [*map(_plain, value)] if type(value) is list else value
