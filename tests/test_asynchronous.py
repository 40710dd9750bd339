import asyncio
import inspect
import runpy
import threading
from pathlib import Path

import pytest

from neo4j_er import AsyncResolver, IngestError, InputError, NotFound, Resolver
from neo4j_er.store.transaction import Transaction
from tests.building import NO_VECTORS

VERBS = [name for name in vars(Resolver) if not name.startswith("_")]


def document(source, name="Fjordline Robotics"):
    return {"source": source, "mentions": [{"name": name, "type": "Organization"}]}


@pytest.fixture
def er(driver, tenant):
    return AsyncResolver(driver, tenant, NO_VECTORS)


@pytest.mark.parametrize("name", [*VERBS, "__init__"])
def test_every_verb_is_there_with_the_same_parameters(name):
    ours, theirs = (getattr(cls, name) for cls in (AsyncResolver, Resolver))
    if isinstance(theirs, property):
        ours, theirs = ours.fget, theirs.fget
    found, wanted = (
        [(p.name, p.kind, p.default) for p in inspect.signature(verb).parameters.values()]
        for verb in (ours, theirs)
    )
    assert found == wanted
    is_async = inspect.iscoroutinefunction(ours) or inspect.isasyncgenfunction(ours)
    assert is_async or name in ("__init__", "for_tenant")


def test_no_query_nor_plain_iterable_runs_on_the_loop(address, tenant, monkeypatch):
    threads, row = [], Transaction.row

    def watched(*args, **parameters):
        threads.append(threading.current_thread())
        return row(*args, **parameters)

    def documents():
        threads.append(threading.current_thread())
        yield document("a")

    async def main():
        async with await AsyncResolver.connect(tenant, NO_VECTORS) as er:
            await er.ingest(documents())
            assert (await er.config).embedder.backend == "none"
            assert (await er.for_tenant(f"{tenant}-other").stats()).entities == 0
            return [found["name"] async for found in er.export()]

    monkeypatch.setattr(Transaction, "row", watched)
    for name, value in address.env().items():
        monkeypatch.setenv(name, value)
    assert asyncio.run(main()) == ["Fjordline Robotics"]
    assert threads and threading.current_thread() not in threads


def test_an_async_stream_may_call_verbs_and_progress_comes_on_the_loop(er):
    told = []

    async def documents():
        for source in "abc":
            await er.stats()
            yield document(source)

    def progress(report):
        told.append((report.mentions, threading.current_thread()))

    report = asyncio.run(er.ingest(documents(), progress=progress))
    assert (report.mentions, report.created) == (3, 1)
    assert told[-1] == (3, threading.current_thread())


def test_calls_at_once_make_one_entity(er):
    async def main():
        return await asyncio.gather(
            *(er.resolve("Fjordline Robotics", "Organization", f"s{n}") for n in range(40))
        )

    assert len({entity.id for entity in asyncio.run(main())}) == 1
    assert er.resolver.check().ok


def test_errors_arrive_as_they_are(er):
    async def broken():
        yield document("a")
        raise KeyError("the producer's own")

    for call, error in (
        (er.show("nothing"), NotFound),
        (er.ingest("text"), InputError),
        (er.ingest({"source": "x", "mentions": [{}]}), IngestError),
        (er.ingest(broken()), KeyError),
    ):
        with pytest.raises(error):
            asyncio.run(call)
    assert er.resolver.stats().sources == 1


def test_a_cancelled_ingest_ends_its_stream_and_stores_what_it_took(er):
    async def main():
        waiting, ended = asyncio.Event(), asyncio.Event()

        async def documents():
            try:
                yield document("a")
                waiting.set()
                await asyncio.Event().wait()
            finally:
                ended.set()

        task = asyncio.create_task(er.ingest(documents()))
        await waiting.wait()
        task.cancel()
        await ended.wait()
        while not (await er.stats()).sources:
            await asyncio.sleep(0.05)
        return task.cancelled()

    assert asyncio.run(asyncio.wait_for(main(), 60))


def test_the_example_runs(server, capsys):
    runpy.run_path(str(Path(__file__).parents[1] / "examples" / "with_asyncio.py"))
    assert capsys.readouterr().out.count("\n") == 1
