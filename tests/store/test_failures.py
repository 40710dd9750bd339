import neo4j
import pytest
from neo4j.exceptions import ResultFailedError, ServiceUnavailable

from neo4j_er import DatabaseError
from neo4j_er.store import tenants
from neo4j_er.store.database import Database


def test_a_passing_fault_is_retried_even_if_the_driver_wraps_it(driver):
    faults = [ServiceUnavailable("gone for a moment")]

    def work(session):
        if faults:
            raise ResultFailedError(None, "The result has failed.") from faults.pop()
        return session.run("RETURN 7").value()

    assert Database.of(driver, None).attempt(work, write=False) == [7]


def test_a_failed_write_leaves_its_connection_alone_once_the_pool_has_it_back(plain, monkeypatch):
    """Another thread may be using it by then."""
    plain.resolve("Halvix")
    were_ours, rollback = [], neo4j.Transaction._rollback

    def watched(transaction):
        were_ours.append(transaction._connection.in_use)
        rollback(transaction)

    def create_twice(tx, token):
        tx.row("tenants/create", id=tx.ids.tenant_node)

    monkeypatch.setattr(neo4j.Transaction, "_rollback", watched)
    plain.dream(dry_run=True)
    monkeypatch.setattr(tenants, "lock", create_twice)
    monkeypatch.setattr("neo4j_er.store.database._MOST_RACES", 0)
    with pytest.raises(DatabaseError, match="constraint"):
        plain.dream()
    assert set(were_ours) == {True}
