"""The suite's own server is the version that was asked for, and the only one that tests can find."""

import os

from neo4j_er.local import LocalServer


def test_the_server_is_the_version_that_it_reports(server, cypher, request):
    rows = cypher("CALL dbms.components() YIELD name, versions WHERE name = 'Neo4j Kernel' RETURN versions")
    assert rows == [{"versions": [server.status().version]}]
    assert request.node.get_closest_marker("stores")


def test_a_client_without_settings_finds_the_suites_server(address):
    assert "NEO4J_URI" not in os.environ
    assert LocalServer().start() == address
