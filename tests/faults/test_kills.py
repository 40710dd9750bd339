"""kill -9, of clients on the run's server and of a server that is started for the purpose."""

import json
import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor

import neo4j
import pytest

from neo4j_er import Resolver
from neo4j_er.local import LocalServer
from tests.building import NO_VECTORS, WordEmbedder
from tests.faults.workers import THINGS, said, stream
from tests.inspecting import assert_sound, edges, ingest, link, on, picture


def connected(address):
    return neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password))


def acknowledged(process, first_lines):
    process.kill()
    return [json.loads(line) for line in (*first_lines, *process.stdout)]


def two_firms(er):
    a, b = ingest(er, said("own/a", 100), said("own/b", 101))
    on(er, b, "SET e:Vip, e.tier = 1")
    link(er, b, "MINE", a)
    return a, b


def assert_documents_are_whole(er, batches):
    assert_sound(er)  # It takes the lock, so a commit that was under way is over.
    rows = er.cypher(
        """MATCH (s:Source {er_tenant: $tenant}) WHERE s.source STARTS WITH 'stream/'
        RETURN s.source AS source, COUNT { (s)<-[:MENTIONED_IN]-()<-[:EXTRACTED_FROM]-() } AS mentions,
               COUNT { (s)<-[:MENTIONED_IN]-()-[:ASSERTS]->() } AS relations"""
    )
    assert {(row["mentions"], row["relations"]) for row in rows} == {(2, 1)}
    assert {row["source"] for row in rows} >= {source for batch in batches for source in batch}
    return len(rows)


def finish_the_split(er, pair, events):
    """The pair is merged whole or not at all."""
    assert_sound(er)
    history = er.history(pair[0])
    assert {event.id for event in history} >= set(events)
    standing = [event for event in history if event.kind == "merge" and not event.undone]
    assert len(standing) == (er.show(pair[0]).id == er.show(pair[1]).id)
    for event in standing:
        er.split(event.id)


def assert_a_rerun_completes(er, stored, other_entities=0):
    count = stored + 3 * THINGS
    assert er.ingest(stream(count)).unchanged == stored
    assert er.stats().entities == 2 * THINGS + other_entities
    assert sum(fields.get("support", 0) for *_, fields in edges(er)) == count + other_entities // 2
    assert_sound(er)


def wait_for_a_write(er):
    """Returns while a client is some way into a transaction of this tenant."""
    query = """SHOW TRANSACTIONS YIELD metaData, parameters, activeLockCount
        WHERE metaData.er_token IS NOT NULL AND activeLockCount > 12 RETURN parameters"""
    deadline = time.monotonic() + 60
    while er.tenant not in str(er.cypher(query)):
        assert time.monotonic() < deadline


def test_clients_killed_in_an_ingest_and_in_a_merge(plain, address, worker):
    pair = two_firms(plain)
    before = picture(plain)
    for lines in (2, 3):  # in a merge, then in a split
        process = worker(address, "merge_and_split", ",".join(pair))
        first = [process.stdout.readline() for _ in range(lines)]
        wait_for_a_write(plain)
        finish_the_split(plain, pair, acknowledged(process, first))
        assert picture(plain) == before
    for lines in (1, 8):
        process = worker(address, "write_stream", 10**6)
        first = [process.stdout.readline() for _ in range(lines)]
        wait_for_a_write(plain)
        stored = assert_documents_are_whole(plain, acknowledged(process, first))
    assert_a_rerun_completes(plain, stored, other_entities=4)


@pytest.fixture(scope="module")
def own_server(server, tmp_path_factory):
    local = LocalServer(tmp_path_factory.mktemp("server"), server.status().version, server._java)
    yield local
    local.stop()


def test_many_clients_meet_an_empty_database_at_once(own_server, tenant):
    address = own_server.start()

    def first_use(number):
        with connected(address) as driver:
            return ingest(
                Resolver(driver, tenant, NO_VECTORS, embedder=WordEmbedder()), said(str(number), 0)
            )[0]

    with ThreadPoolExecutor(6) as threads:
        assert len(set(threads.map(first_use, range(6)))) == 1


def test_the_server_killed_in_an_ingest_and_in_a_merge(own_server, tenant, worker):
    address = own_server.start()
    with connected(address) as driver:
        er = Resolver(driver, tenant, NO_VECTORS)
        pair = two_firms(er)
        before = picture(er)[0]
        clients = worker(address, "merge_and_split", ",".join(pair)), worker(address, "write_stream", 10**6)
        first = [[process.stdout.readline() for _ in range(2)] for process in clients]
        wait_for_a_write(er)
        os.kill(own_server.status().pid, signal.SIGKILL)
        events, batches = map(acknowledged, clients, first)
    while own_server.status().running:
        time.sleep(0.05)
    with connected(own_server.start()) as driver:
        er = Resolver(driver, tenant, NO_VECTORS)
        finish_the_split(er, pair, events)
        assert picture(er)[0].items() >= before.items()
        assert_a_rerun_completes(er, assert_documents_are_whole(er, batches), other_entities=4)
