"""Opens a driver as the environment says."""

import os
import re
import sys
from collections.abc import Mapping

from neo4j import Driver, GraphDatabase

from neo4j_er.errors import DatabaseError
from neo4j_er.store.database import Database
from neo4j_er.store.failures import translated

__all__ = ["Driver", "connect"]

_CONNECT_SECONDS = 5


def connect() -> tuple[Driver, str | None]:
    """A driver that has reached a supported server, and the database's name. It tries no other server."""
    settings = os.environ if os.environ.get("NEO4J_URI") else _local_server()
    uri, password = settings["NEO4J_URI"], settings.get("NEO4J_PASSWORD")
    name = settings.get("NEO4J_DATABASE") or None
    server = "Neo4j at " + re.sub(r"//.*@", "//", uri)
    if not uri.startswith(("bolt", "neo4j")):
        raise DatabaseError(f"NEO4J_URI needs the scheme neo4j:// or bolt://, or their +s forms: {server}")
    with translated(server):
        try:
            driver = GraphDatabase.driver(
                uri,
                auth=(settings.get("NEO4J_USERNAME") or "neo4j", password) if password else None,
                connection_timeout=_CONNECT_SECONDS,
                connection_acquisition_timeout=_CONNECT_SECONDS + 1,
                telemetry_disabled=True,
            )
            try:
                Database.of(driver, name).require_version()
            except BaseException:
                driver.close()
                raise
        except ValueError as error:  # Such as a port that is no number.
            raise DatabaseError(f"{server} is unreachable: {error}") from error
    return driver, name


def _local_server() -> Mapping[str, str]:
    from neo4j_er.local import LocalServer

    address = LocalServer().start()
    print(
        f"NEO4J_URI is not set, so this uses the local Neo4j at {address.uri}. "
        "It stays up until `neo4j-er server stop`.",
        file=sys.stderr,
    )
    return address.env()
