"""Writes that are held back, to be sent as one statement."""

import pytest

from neo4j_er.identity.pool import Block
from neo4j_er.ids import Ids
from neo4j_er.store import blocks, entities
from neo4j_er.store.entities import Update
from neo4j_er.store.transaction import Transaction


@pytest.fixture
def tx(plain, driver, tenant):
    plain.resolve("Brelix")
    with driver.session(notifications_min_severity="OFF") as session, session.begin_transaction() as opened:
        yield Transaction(opened, tenant, Ids(tenant))
        opened.rollback()


def test_a_read_sees_them(tx):
    id = tx.ids.at("e", 1)
    entities.create(tx, [({"er_id": id, "er_tenant": tx.tenant, "name": "Quorvane"}, [])])
    blocks.write(tx, {"key": Block(1, [id])})
    assert blocks.read(tx, ["key"]) == {"key": Block(1, [id])}
    entities.create(tx, [({"er_id": tx.ids.at("e", 2), "er_tenant": tx.tenant}, [])])
    assert len(entities.page(tx, tx.ids.prefix("e"), 9)) == 3


def test_they_keep_their_order_where_it_is_not_that_of_the_statement(tx):
    blocks.write(tx, {"key": Block(0, [])})
    blocks.write(tx, {"key": Block(2, ["a", "b"])})
    assert blocks.read(tx, ["key"]) == {"key": Block(2, ["a", "b"])}


def test_a_second_write_of_a_kind_does_not_replace_the_first(tx):
    (node,) = entities.nodes(tx, entities.page(tx, tx.ids.prefix("e"), 1)).values()
    entities.update(tx, [Update(node.element, {"tier": 1, "owner": "ana"})])
    entities.update(tx, [Update(node.element, {"tier": 2})])
    found = entities.nodes(tx, [node.id])[node.id].properties
    assert (found["tier"], found["owner"]) == (2, "ana")
