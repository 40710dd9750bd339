from neo4j.exceptions import ResultFailedError, ServiceUnavailable

from neo4j_er.store.database import Database


def test_a_passing_fault_is_retried_even_if_the_driver_wraps_it(driver):
    faults = [ServiceUnavailable("gone for a moment")]

    def work(session):
        if faults:
            raise ResultFailedError(None, "The result has failed.") from faults.pop()
        return session.run("RETURN 7").value()

    assert Database.of(driver, None).attempt(work, write=False) == [7]
