import pytest

from neo4j_er import Resolver
from tests.adoption.graphs import STORY, Host
from tests.building import NO_VECTORS


@pytest.fixture
def er(driver, tenant):
    return Resolver(driver, tenant, NO_VECTORS)


@pytest.fixture
def host(cypher):
    return Host(cypher, "graphrag").write(STORY)


@pytest.fixture
def ours(cypher, tenant):
    """The labels of all the nodes that a tenant has."""

    def labels(name=tenant):
        return [row["of"] for row in cypher("MATCH (n {er_tenant: $name}) RETURN labels(n) AS of", name=name)]

    return labels
