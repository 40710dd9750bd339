"""The driver's errors, as ours."""

from collections.abc import Iterator
from contextlib import contextmanager
from socket import gaierror

from neo4j.exceptions import (
    AuthError,
    ConstraintError,
    DriverError,
    Neo4jError,
    ResultFailedError,
    ServiceUnavailable,
    SessionExpired,
)

from neo4j_er.errors import DatabaseError

_RACES = (
    "Neo.TransientError.Transaction.DeadlockDetected",
    # Someone deleted what was being read: a writer beside a read, or a user's query beside a write.
    "Neo.ClientError.Statement.EntityNotFound",
)


class ConstraintViolation(DatabaseError):
    """A constraint, as a rule one of the user's own, forbids a write."""


def first_cause(error: Neo4jError | DriverError) -> Neo4jError | DriverError:
    """The driver sometimes reports a query's failure only as that of its result."""
    cause = error.__cause__
    return (
        cause
        if isinstance(error, ResultFailedError) and isinstance(cause, Neo4jError | DriverError)
        else error
    )


def is_lost_connection(error: Exception) -> bool:
    return isinstance(error, ServiceUnavailable | SessionExpired)


def is_violation(error: Exception) -> bool:
    return isinstance(error, Neo4jError | DriverError) and isinstance(first_cause(error), ConstraintError)


def is_lost_race(error: Exception) -> bool:
    """Another party got ahead, such as a writer that made the tenant's node first."""
    if isinstance(error, ConstraintError):
        return "`ErTenant`" in str(error.message)
    return getattr(error, "code", None) in _RACES


def is_transient(error: Neo4jError | DriverError) -> bool:
    """Unlike the driver, we also retry a commit whose reply was lost: the next attempt finds out its fate."""
    return error.is_retryable() or is_lost_connection(error)


@contextmanager
def translated(server: str = "Neo4j") -> Iterator[None]:
    try:
        yield
    except (Neo4jError, DriverError) as error:
        raise _ours(first_cause(error), server) from error
    except ValueError as error:
        if isinstance(error.__cause__, gaierror):  # So the driver reports some hosts that do not resolve.
            raise DatabaseError(f"{server} is unreachable: {error}") from error
        raise


def _ours(error: Neo4jError | DriverError, server: str) -> DatabaseError:
    if isinstance(error, AuthError):
        return DatabaseError(f"{server} refused the login. Check NEO4J_USERNAME and NEO4J_PASSWORD.")
    if isinstance(error, ConstraintError):
        return ConstraintViolation(f"A constraint forbids it ({error.code}): {error.message}")
    if isinstance(error, Neo4jError) and error.code:  # Driver 5 gives its own pool's timeout no code.
        return DatabaseError(f"{server} answered {error.code}: {error.message}")
    problem = "is unreachable" if is_lost_connection(error) else "cannot be used"
    return DatabaseError(f"{server} {problem}: {str(error).partition(chr(10))[0]}")
