import random

import pytest

from neo4j_er import Conflict, NotFound
from neo4j_er.operations.adoption import undoing
from tests.adoption.graphs import STORY, Host
from tests.building import document, firm


@pytest.mark.parametrize("how", [{"everything": True}, {"prefix": "er:"}])
def test_forget_gives_the_nodes_back(er, host, how):
    before = host.snapshot()
    er.adopt(host.profile)
    assert er.forget(**how).mentions == 8
    assert (host.snapshot(), er.stats().entities, er.check().violations) == (before, 0, [])


@pytest.mark.parametrize(("told", "left"), [(False, 3), (True, 0)])
def test_forgetting_an_entity_deletes_its_nodes_only_if_told(er, host, told, left):
    er.adopt(host.profile)
    id = host.id_of("Halvorsen Shipping")
    er.forget(entity=id, delete_adopted=told)
    assert ["er_id" in has for has in host.live() if "halvorsen" in has["name"].lower()] == [False] * left
    assert (len(host.facts()), er.check().violations) == (1 if told else 5, [])
    with pytest.raises(NotFound, match="forgotten"):
        er.show(id)


def test_forgetting_the_survivors_source_leaves_the_others_merged(er, host):
    before, run = host.snapshot(), er.adopt(host.profile)
    (mention,) = er.show(host.id_of("Bergen")).mentions
    id = host.id_of("Halvorsen Shipping")
    er.forget(source=mention.source)
    assert [has.get("er_id") for has in host.live() if has["name"] == "Bergen"] == [None]
    assert (er.show(id).mention_count, len(host.facts()), er.check().violations) == (2, 5, [])
    er.undo(run.id)
    assert host.snapshot() == before


def test_a_node_goes_where_its_mention_is_split_to(er, host):
    er.adopt(host.profile)
    id = host.id_of("Halvorsen Shipping")
    (own,) = [m for m in er.show(id).mentions if m.name == "Halvorsen Shipping"]
    assert er.split(id, [(own.source, own.mention)]).entity == id
    assert ("Halvorsen Shipping", "BASED_IN", "Bergen") in host.facts()
    assert ("Halvorsen Shipping Ltd", "PAID", "Tobias Wrenfield") in host.facts()
    assert er.check().violations == []


def test_undo_keeps_what_the_host_wrote_since(er, host):
    run = er.adopt(host.profile)
    host.cypher(
        "MATCH (a:Entity {er_id: $a}), (b:Entity {er_id: $b}) SET a.type = 'boss' CREATE (a)-[:VISITED]->(b)",
        a=host.id_of("Marisol Quintanar"),
        b=host.id_of("Bergen"),
    )
    er.undo(run.id)
    assert ("Marisol Quintanar", "VISITED", "Bergen") in host.facts()
    assert {has["name"]: has["type"] for has in host.live() if "type" in has} == {"Marisol Quintanar": "boss"}


def test_undo_gives_the_rest_back_after_the_host_deleted_a_node(er, host):
    run = er.adopt(host.profile)
    query = "MATCH (n:Entity {er_id: $id}) WITH n, elementId(n) AS element DETACH DELETE n RETURN element"
    host.elements.remove(host.cypher(query, id=host.id_of("Bergen"))[0]["element"])
    assert not er.check().ok
    er.undo(run.id)
    assert (len(host.live()), "'er_" in repr(host.snapshot())) == (8, False)


def test_undo_waits_for_a_key_that_the_host_wrote_again(er, cypher):
    host = Host(cypher, "langchain").write(STORY)
    cypher(f"CREATE CONSTRAINT {host.label} FOR (n:{host.label}) REQUIRE n.id IS UNIQUE")
    before, run = host.snapshot(), er.adopt(host.profile)
    cypher("CREATE (:$($label) {id: 'Halvorsen Shipping Ltd'})", label=host.label)
    with pytest.raises(Conflict, match=r"Rename or delete.*Halvorsen Shipping Ltd"):
        er.undo(run.id)
    cypher("MATCH (n:$($label) {id: 'Halvorsen Shipping Ltd'}) DELETE n", label=host.label)
    er.undo(run.id)
    assert host.snapshot() == before
    cypher(f"DROP CONSTRAINT {host.label}")


@pytest.mark.parametrize("seed", range(3))
def test_any_history_ends_in_the_hosts_graph(er, cypher, tenant, monkeypatch, seed):
    monkeypatch.setattr(undoing, "BATCH_SIZE", 4 + 100 * (seed % 2))
    chance, host = random.Random(seed), Host(cypher, "graphiti").write(STORY, tenant)
    nodes, edges = host.snapshot()
    runs = [er.adopt(host.profile)]
    later = Host(cypher, "graphiti")
    later.label, later.profile = host.label, host.profile
    more_nodes, more_edges = later.write(STORY[:2], tenant).snapshot()
    runs.append(er.adopt(host.profile))
    er.ingest(
        [document("mail", firm("Halvorsen Shipping"), firm("Oddvar Foods"), relations=[(0, "buys", 1)])]
    )
    for _ in range(6):
        rows = list(er.export(assignments=True))
        a, b = chance.sample(sorted({row["entity"] for row in rows}), 2)
        own = [(row["source"], row["mention"]) for row in rows if row["entity"] == a]
        if len(own) > 1 and chance.random() < 0.6:
            er.split(a, chance.sample(own, chance.randrange(1, len(own))))
        else:
            chance.choice([er.merge, er.merge, er.reject])(a, b)
    er.dream()
    for run in chance.sample(runs, 2):
        er.undo(run.id)
        assert er.check().violations == []
    assert (host.snapshot(), later.snapshot()) == ((nodes, edges), (more_nodes, more_edges))
    assert (er.stats().mentions, len(host.live())) == (2, 15)
