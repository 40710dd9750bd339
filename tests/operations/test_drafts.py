"""Small writes that follow our own read without the lock, and must end as if they had held it."""

import pytest

from neo4j_er import Resolver
from neo4j_er.store.draft import Draft
from tests.building import NO_VECTORS, document, firm
from tests.inspecting import assert_sound, ingest

SALE = [firm("Brelix"), firm("Quorvane")]


def sale(source):
    return document(source, *SALE, relations=[(0, "supplies", 1)])


@pytest.fixture
def meanwhile(monkeypatch):
    """meanwhile(action) runs it once, between the next draft's reads and its write."""
    actions, commit = [], Draft.commit

    def late(self, *arguments):
        while actions:
            actions.pop()()
        commit(self, *arguments)

    monkeypatch.setattr(Draft, "commit", late)
    yield actions.append
    assert actions == []


def test_resolving_a_known_name_takes_three_round_trips(plain, queries):
    ingest(plain, sale("a"))
    queries.clear()
    assert plain.resolve("Brelix", "Organization", "b").mention_count == 2
    assert queries == ["sources/named", "entities/nodes", "tenants/confirm"]
    assert_sound(plain)


def test_another_writer_gets_in_between(plain, driver, tenant, meanwhile):
    ingest(plain, document("a", firm("Tamberlow")))
    meanwhile(lambda: ingest(Resolver(driver, tenant, NO_VECTORS), sale("theirs")))
    report = plain.ingest([sale("ours")])
    assert (report.created, report.joined) == (0, 2)
    assert_sound(plain)


def test_the_tenant_is_forgotten_in_between(plain, driver, tenant, meanwhile):
    ingest(plain, sale("a"))
    meanwhile(lambda: Resolver(driver, tenant, NO_VECTORS).forget(everything=True))
    assert plain.ingest([sale("b")]).created == 2
    assert_sound(plain)


@pytest.mark.parametrize(
    "theft",
    [
        "MATCH (e:Entity {er_tenant: $tenant, name: 'Brelix'}) SET e = {mine: $tenant} REMOVE e:Entity",
        "MATCH (:Entity {er_tenant: $tenant})-[r:SUPPLIES]->() SET r = {mine: $tenant}",
    ],
)
def test_an_element_id_that_now_names_a_users_data_is_left_alone(plain, cypher, meanwhile, theft):
    """Neo4j cannot be made to reuse an id on cue, so the element itself changes hands."""
    ingest(plain, sale("a"))
    meanwhile(lambda: cypher(theft))
    plain.ingest([sale("b")])
    found = cypher(
        "MATCH (:Mention {er_tenant: $tenant, source: 'a'})<-[:EXTRACTED_FROM]-(e)-[r]->()"
        " UNWIND [e, r] AS x WITH x WHERE x.mine IS NOT NULL RETURN DISTINCT keys(x) AS keys"
    )
    assert found == [{"keys": ["mine"]}]
