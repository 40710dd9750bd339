"""Connections that break, through a proxy in front of the test server."""

import contextlib
import socket
import threading
from urllib.parse import urlsplit

import neo4j
import pytest

from neo4j_er import DatabaseError, Resolver
from neo4j_er.store import database
from tests.building import NO_VECTORS, document, firm
from tests.inspecting import assert_sound, ingest

# Bolt's COMMIT message: one chunk that holds an empty structure.
COMMIT = b"\x00\x02\xb0\x12\x00\x00"
# A draft commits by itself. Only its statement has this.
DRAFT = b"t.er_written = $p.seen"


class Proxy:
    """Each entry of `faults` cuts the connection at one commit: before its "request" or its "reply"."""

    def __init__(self, uri):
        self.faults, self.after_cut = [], lambda: None
        self._server = urlsplit(uri).hostname, urlsplit(uri).port
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.uri = f"bolt://127.0.0.1:{self._listener.getsockname()[1]}"
        threading.Thread(target=self._accept, daemon=True).start()

    def close(self):
        _hang_up(self._listener)

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                client, _ = self._listener.accept()
                server, deaf = socket.create_connection(self._server), threading.Event()
                for pump in (self._requests, self._replies):
                    threading.Thread(target=pump, args=(client, server, deaf), daemon=True).start()

    def _requests(self, client, server, deaf):
        with contextlib.suppress(OSError):
            while data := client.recv(1 << 16):
                if (data == COMMIT or DRAFT in data) and self.faults:
                    if self.faults.pop() == "request":
                        break
                    deaf.set()
                server.sendall(data)
        _hang_up(client, server)

    def _replies(self, client, server, deaf):
        with contextlib.suppress(OSError):
            while (data := server.recv(1 << 16)) and not deaf.is_set():
                client.sendall(data)
        if deaf.is_set():
            self.after_cut()
        _hang_up(client, server)


def _hang_up(*sockets):
    for each in sockets:
        with contextlib.suppress(OSError), each:
            each.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def proxy(address):
    with contextlib.closing(Proxy(address.uri)) as opened:
        yield opened


@pytest.fixture
def er(proxy, address, tenant):
    with neo4j.GraphDatabase.driver(proxy.uri, auth=(address.username, address.password)) as driver:
        yield Resolver(driver, tenant, NO_VECTORS)


@pytest.mark.parametrize("lost", ["request", "reply"])
def test_a_lost_commit_is_harmless(er, proxy, plain, lost):
    def despite_the_fault(verb, *arguments, **options):
        proxy.faults = [lost]
        result = verb(*arguments, **options)
        assert proxy.faults == []
        assert_sound(plain)
        return result

    # Another writer gets in between the commit and the retry.
    proxy.after_cut = lambda: plain.resolve("Tamberlow", context=str(len(plain.history())))
    report = despite_the_fault(er.ingest, [document("a", firm("Brelix")), document("b", firm("Quorvane"))])
    assert (report.documents, report.created) == (2, 2)
    a, b = report.entities.values()
    event = despite_the_fault(er.merge, a, b)
    done = despite_the_fault(er.split, event.id)
    recorded = [each.id for each in plain.history(a) if each.kind in ("merge", "split")]
    assert recorded == [event.id, done.id]
    assert despite_the_fault(er.rename, a, "Brelix Pumps").mention_count == 2
    assert despite_the_fault(er.forget, source="b").mentions == 1


@pytest.mark.parametrize("lost", ["request", "reply"])
def test_a_lost_draft_is_stored_once(er, proxy, plain, lost):
    ingest(er, document("a", firm("Brelix")))
    proxy.faults = [lost]
    report = er.ingest([document("b", firm("Brelix"), firm("Quorvane"))])
    assert (proxy.faults, report.documents, report.created, report.joined) == ([], 1, 1, 1)
    assert (plain.stats().mentions, plain.check().violations) == (3, [])


def test_the_first_retries_wait_milliseconds(er, proxy, monkeypatch):
    ingest(er, document("a", firm("Brelix")))
    pauses, proxy.faults = [], ["request"] * 4  # The first hits a draft, which is not retried.
    monkeypatch.setattr(database, "time", type("Clock", (), {"sleep": pauses.append, "monotonic": float}))
    ingest(er, document("b", firm("Quorvane")))
    assert len(pauses) == 3
    assert sum(pauses) < 0.03


def test_a_fault_that_lasts_is_a_clear_error_and_leaves_nothing(er, proxy, plain, monkeypatch):
    monkeypatch.setattr(database, "_RETRY_SECONDS", 0.2)
    proxy.faults = ["request"] * 1000
    with pytest.raises(DatabaseError, match="unreachable"):
        er.resolve("Brelix")
    assert plain.stats().mentions == 0
    proxy.faults = []
    assert er.resolve("Brelix").mention_count == 1
