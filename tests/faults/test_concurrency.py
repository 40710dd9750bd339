import itertools
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from neo4j_er import LockTimeout, Resolver
from neo4j_er.ids import Ids
from neo4j_er.operations import dream
from neo4j_er.store import database
from tests.building import NO_VECTORS, document, firm
from tests.faults.workers import THINGS, said, stream
from tests.inspecting import assert_sound, assignments, edges, ingest, on


def assert_one_entity_a_thing(er, documents):
    """Sources end in the number of their thing, or in one that is equal to it modulo THINGS."""
    found = {
        (int(source.partition("/")[2]) % THINGS, mention, entity)
        for (source, mention), entity in assignments(er).items()
    }
    assert len(found) == len({entity for *_, entity in found}) == er.stats().entities == 2 * THINGS
    assert er.stats().sources == sum(fields["support"] for *_, fields in edges(er)) == documents
    assert_sound(er)


def test_eight_processes_ingest_while_another_merges_and_splits(plain, address, worker):
    firms = ingest(plain, *(said(f"first/{thing}", thing) for thing in range(4)))
    writers = [worker(address, "write_variants", writer) for writer in range(8)]
    assert all(process.stdout.readline() for process in writers)
    for process in writers:
        process.stdin.close()
    pairs = itertools.cycle(itertools.combinations(firms, 2))
    while any(process.poll() is None for process in writers):
        plain.split(plain.merge(*next(pairs)).id)
    assert [process.returncode for process in writers] == [0] * 8
    assert_one_entity_a_thing(plain, 4 + 8 * THINGS)


def test_threads_share_a_resolver(plain):
    def write(each):
        (id,) = ingest(plain, each)
        assert plain.show(id).id == plain.find(**each["mentions"][0])[0].entity.id == id

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(write, [each for each in stream(2 * THINGS) for _ in range(2)]))
    assert_one_entity_a_thing(plain, 2 * THINGS)


def test_dream_and_check_run_beside_live_ingestion(plain, wary, monkeypatch):
    monkeypatch.setattr(dream, "_PAGE", 10)
    with ThreadPoolExecutor(1) as threads:
        writing = threads.submit(lambda: [wary.ingest(each) for each in stream(2 * THINGS)])
        while not writing.done():
            plain.dream()
            plain.pending()
            assert_sound(plain)
        writing.result()
    plain.dream()
    assert_one_entity_a_thing(plain, 2 * THINGS)


def test_a_tenant_is_forgotten_while_writers_wait_for_it(plain):
    with ThreadPoolExecutor(3) as threads:
        writing = [threads.submit(plain.ingest, each) for each in stream(THINGS)]
        while not all(each.done() for each in writing):
            plain.forget(everything=True)
        for each in writing:
            each.result()
    assert_sound(plain)


@pytest.fixture
def holder(driver, address):
    """A transaction of the test's own."""
    with driver.session(database=address.database) as session, session.begin_transaction() as transaction:
        yield transaction


def lock_tenant(transaction, tenant):
    transaction.run(
        "MATCH (t:ErTenant {er_id: $id}) SET t.er_lock = ''", id=Ids(tenant).tenant_node
    ).consume()


def test_a_lock_wait_has_a_limit_and_holds_up_no_reader_nor_other_tenant(plain, driver, tenant, holder):
    (id,) = ingest(plain, document("a", firm("Brelix")))
    lock_tenant(holder, tenant)
    impatient = Resolver(driver, tenant, NO_VECTORS, lock_timeout=0.3)
    with pytest.raises(LockTimeout, match=rf"{tenant}.* 0\.3 seconds.*lock_timeout"):
        impatient.resolve("Quorvane")
    assert impatient.find("Brelix")[0].entity.id == id
    assert plain.for_tenant(tenant + "-other").resolve("Quorvane")
    holder.rollback()
    assert plain.stats().entities == 1
    assert plain.resolve("Quorvane").id != id


def wait_until_blocked(er):
    blocked = (
        "SHOW TRANSACTIONS YIELD status, parameters WHERE status STARTS WITH 'Blocked' RETURN parameters"
    )
    while er.tenant not in str(er.cypher(blocked)):
        time.sleep(0.01)


def test_a_writer_that_waited_for_an_erased_tenant_starts_it_afresh(plain, tenant, holder):
    ingest(plain, document("a", firm("Brelix")))
    plain.forget(source="a")
    lock_tenant(holder, tenant)
    with ThreadPoolExecutor(1) as threads:
        writing = threads.submit(plain.resolve, "Quorvane")
        wait_until_blocked(plain)
        holder.run("MATCH (t:ErTenant {er_id: $id}) DELETE t", id=Ids(tenant).tenant_node).consume()
        holder.commit()
        id = writing.result().id
    assert [found.entity.id for found in plain.find("Quorvane")] == [id]


def test_a_deadlock_with_a_users_transaction_does_not_reach_the_caller(plain, tenant, holder, monkeypatch):
    monkeypatch.setattr(database, "_RETRY_SECONDS", -1)  # no time limit applies to deadlocks
    a, b = ingest(plain, document("a", firm("Brelix")), document("b", firm("Quorvane")))
    # Neo4j ends the transaction that holds fewer locks, so the user's is given many.
    holder.run("UNWIND range(1, 500) AS n MERGE (:ErKey {er_id: $tenant + n})", tenant=tenant).consume()
    holder.run("MATCH (e:Entity {er_id: $id}) SET e.tier = 1", id=b).consume()
    with ThreadPoolExecutor(1) as threads:
        merging = threads.submit(plain.merge, a, b)
        try:
            wait_until_blocked(plain)
            lock_tenant(holder, tenant)
        finally:
            holder.rollback()
        assert merging.result().survivor == a
    assert_sound(plain)


def test_what_a_user_writes_during_a_merge_is_not_lost(plain, holder):
    a, b = ingest(plain, document("a", firm("Brelix")), document("b", firm("Quorvane")))
    on(plain, b, "SET e.tier = 1")
    holder.run("MATCH (e:Entity {er_id: $id}) SET e.tier = 2, e:Vip", id=b).consume()
    merging = threading.Thread(target=plain.merge, args=(a, b))
    merging.start()
    wait_until_blocked(plain)
    holder.commit()
    merging.join()
    assert on(plain, a, "RETURN e.tier AS tier, e:Vip AS vip") == [{"tier": 2, "vip": True}]
