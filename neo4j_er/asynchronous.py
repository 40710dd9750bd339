"""The public verbs for asyncio: each hands that of Resolver to a thread."""

import asyncio
import dataclasses
import threading
from collections.abc import AsyncIterable, AsyncIterator, Callable, Coroutine, Iterable, Iterator, Mapping
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from functools import wraps
from itertools import islice, takewhile
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from pydantic import BaseModel

from neo4j_er import results
from neo4j_er.config import Config
from neo4j_er.embedding import Embedder
from neo4j_er.resolver import Resolver
from neo4j_er.store.connection import Driver

P = ParamSpec("P")
T = TypeVar("T")

_PAGE = 500
# Not the loop's own pool, which writers waiting for the lock would take from the rest of the program.
_THREADS = ThreadPoolExecutor(32, "neo4j-er")


def _in_thread(work: Callable[[], T], threads: Executor = _THREADS) -> "asyncio.Future[T]":
    return asyncio.get_running_loop().run_in_executor(threads, work)


def _awaited(
    verb: Callable[Concatenate[Resolver, P], T],
) -> Callable[Concatenate["AsyncResolver", P], Coroutine[Any, Any, T]]:
    @wraps(verb)
    async def awaited(self: "AsyncResolver", /, *args: P.args, **kwargs: P.kwargs) -> T:
        return await _in_thread(lambda: verb(self.resolver, *args, **kwargs))

    return awaited


class AsyncResolver:
    """The verbs of Resolver, awaited. It takes the same synchronous driver, and making one does no I/O.

    A cancelled call that has begun still commits whole, or not at all, in its thread.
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
        self.resolver = Resolver(
            driver, tenant, config, database=database, embedder=embedder, lock_timeout=lock_timeout
        )

    @classmethod
    def of(cls, resolver: Resolver) -> Self:
        """The asynchronous face of a resolver that exists."""
        face = cls.__new__(cls)
        face.resolver = resolver
        return face

    @classmethod
    async def connect(
        cls,
        tenant: str = "default",
        config: Config | None = None,
        *,
        embedder: Embedder | None = None,
        lock_timeout: float = 60,
    ) -> Self:
        """As `Resolver.connect`: `async with await AsyncResolver.connect() as er`."""
        opening = _THREADS.submit(
            Resolver.connect, tenant, config, embedder=embedder, lock_timeout=lock_timeout
        )
        try:
            return cls.of(await asyncio.wrap_future(opening))
        except asyncio.CancelledError:
            _THREADS.submit(lambda: opening.result().close())
            raise

    def for_tenant(self, tenant: str, config: Config | None = None) -> Self:
        """Another tenant on the same connection."""
        return self.of(self.resolver.for_tenant(tenant, config))

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    @property
    def tenant(self) -> str:
        return self.resolver.tenant

    @property
    def driver(self) -> Driver:
        return self.resolver.driver

    @property
    async def config(self) -> Config:
        """The config in force: `await er.config`."""
        return await _in_thread(lambda: self.resolver.config)

    async def ingest(
        self,
        documents: Iterable[object] | AsyncIterable[object],
        *,
        replace: bool = False,
        progress: Callable[[results.IngestReport], None] | None = None,
        assignments: bool = True,
    ) -> results.IngestReport:
        """As `Resolver.ingest`. An async iterable is read, and `progress` is called, on the event loop.

        Once cancelled it takes no more documents, and stores those that it took.
        """
        feed = _Feed(documents)

        def tell(report: results.IngestReport) -> None:
            if progress and not feed.stopped:
                feed.loop.call_soon_threadsafe(progress, dataclasses.replace(report))

        def work() -> results.IngestReport:
            return self.resolver.ingest(
                feed.documents, replace=replace, progress=tell, assignments=assignments
            )

        # A stream may last for ever and call other verbs, so it must not hold one of their threads.
        thread = ThreadPoolExecutor(1, "neo4j-er-feed")
        try:
            return await _in_thread(work, thread)
        finally:
            feed.stop()
            thread.shutdown(wait=False)

    async def export(self, *, assignments: bool = False) -> AsyncIterator[dict[str, Any]]:
        """As `Resolver.export`: `async for row in er.export()`."""
        rows = await _in_thread(lambda: self.resolver.export(assignments=assignments))
        while page := await _in_thread(lambda: list(islice(rows, _PAGE))):
            for row in page:
                yield row

    close = _awaited(Resolver.close)
    # mypy fears a field called `self` in these two, and still infers their signatures.
    resolve = _awaited(Resolver.resolve)  # type: ignore[arg-type]
    find = _awaited(Resolver.find)  # type: ignore[arg-type]
    search = _awaited(Resolver.search)
    overview = _awaited(Resolver.overview)
    show = _awaited(Resolver.show)
    explain = _awaited(Resolver.explain)
    history = _awaited(Resolver.history)
    pending = _awaited(Resolver.pending)
    accept = _awaited(Resolver.accept)
    reject = _awaited(Resolver.reject)
    answer = _awaited(Resolver.answer)
    revoke = _awaited(Resolver.revoke)
    retract = _awaited(Resolver.retract)
    verdicts = _awaited(Resolver.verdicts)
    merge = _awaited(Resolver.merge)
    split = _awaited(Resolver.split)
    rename = _awaited(Resolver.rename)
    drop_alias = _awaited(Resolver.drop_alias)
    dream = _awaited(Resolver.dream)
    adopt = _awaited(Resolver.adopt)
    undo = _awaited(Resolver.undo)
    forget = _awaited(Resolver.forget)
    rebuild = _awaited(Resolver.rebuild)
    evaluate = _awaited(Resolver.evaluate)
    tune = _awaited(Resolver.tune)
    check = _awaited(Resolver.check)
    stats = _awaited(Resolver.stats)
    cypher = _awaited(Resolver.cypher)


class _Feed:
    """Documents for a thread to iterate over, until the loop says stop."""

    def __init__(self, documents: Iterable[object] | AsyncIterable[object]) -> None:
        self.loop = asyncio.get_running_loop()
        self.stopped = False
        self._waiting: Future[object] | None = None
        self._lock = threading.Lock()
        if isinstance(documents, AsyncIterable):
            documents = self._pulled(aiter(documents))
        is_stream = isinstance(documents, Iterable) and not isinstance(
            documents, str | bytes | Mapping | BaseModel
        )
        self.documents = takewhile(lambda _: not self.stopped, documents) if is_stream else documents

    def stop(self) -> None:
        with self._lock:
            self.stopped = True
            if self._waiting:
                self._waiting.cancel()

    def _pulled(self, documents: AsyncIterator[object]) -> Iterator[object]:
        async def take() -> object:
            return await anext(documents, self)

        while True:
            with self._lock:
                if self.stopped:
                    return
                self._waiting = asyncio.run_coroutine_threadsafe(take(), self.loop)
            if (document := self._waiting.result()) is self:
                return
            yield document
