import json
import os
import signal
import subprocess
import sys

import pytest

from neo4j_er import ConfigError, Resolver
from neo4j_er.operations.adoption import surveying
from neo4j_er.operations.adoption.profile import load_profile
from tests.adoption.graphs import MERGED_AWAY, STORY, Host
from tests.building import NO_VECTORS, WordEmbedder, document, firm, person

LIVE = ["Bergen", "Halvorsen Shipping", "Marisol Quintanar", "Tobias Wrenfield", "they"]
DIES_IN_A_TRANSACTION = """
import json, signal, sys
from neo4j_er import Config, Resolver
from neo4j_er.operations.adoption import installing, surveying

def dies(self, edit, batch, events, bury=installing.Installer._bury):
    bury(self, edit, batch, events)
    edit.tx.flush()
    if "HALVORSEN SHIPPING" in [node.properties["name"] for node in batch.nodes.values()]:
        signal.raise_signal(signal.SIGKILL)

surveying.BATCH_SIZE, installing.Installer._bury = 3, dies
Resolver.connect(sys.argv[1], Config(embedder={"backend": "none"})).adopt(json.loads(sys.argv[2]))
"""


def pairs(changes):
    return sorted((change.other_name, change.confidence) for change in changes)


@pytest.mark.parametrize("kind", ["graphrag", "langchain", "llamaindex", "graphiti"])
def test_a_graph_is_previewed_resolved_and_given_back(kind, driver, cypher, tenant, ours):
    er, host = Resolver(driver, tenant, embedder=WordEmbedder()), Host(cypher, kind).write(STORY, tenant)
    before = host.snapshot()

    dry = er.adopt(host.profile, dry_run=True)
    assert (host.snapshot(), ours()) == (before, [])
    assert (dry.largest[0].size, dry.largest[0].names[0]) == (3, "Halvorsen Shipping")
    assert {change.other for change in dry.merged} <= set(host.elements)

    run = er.adopt(host.profile)
    assert (run.visited, run.adopted, run.skipped) == (9, 8, {"stop_word": 1})
    assert pairs(run.merged) == pairs(dry.merged)
    assert host.names() == LIVE
    assert host.facts() == [
        ("Halvorsen Shipping", "BASED_IN", "Bergen"),
        ("Halvorsen Shipping", "PAID", "Tobias Wrenfield"),
        ("Marisol Quintanar", "HIRED", "Tobias Wrenfield"),
        *[("Marisol Quintanar", "WORKS_AT", "Halvorsen Shipping")] * 2,
    ]
    json.dumps(host.live())
    assert er.check().violations == []
    assert er.show(run.merged[0].other).id == run.merged[0].entity
    assert [(event.kind, event.run) for event in er.history()] == [("merge", run.id)] * 4

    undone = er.undo(run.id)
    assert (undone.visited, sorted(change.other_name for change in undone.detached)) == (8, MERGED_AWAY)
    assert (host.snapshot(), ours()) == (before, [])


def test_groups_become_tenants_and_edges_repeat_their_new_ends(driver, cypher, tenant, ours):
    host = Host(cypher, "graphiti").write(STORY, f"{tenant}-a").write(STORY, f"{tenant}-b")
    before, er = host.snapshot(), Resolver(driver, config=NO_VECTORS)
    assert er.for_tenant(f"{tenant}-a").adopt(host.profile, dry_run=True).skipped["other_group"] == 9

    run = er.adopt(host.profile)
    assert run.tenants == {f"{tenant}-a": 8, f"{tenant}-b": 8}
    assert host.names() == sorted(LIVE * 2)
    ends = cypher(
        "MATCH (a:$($label))-[r:RELATES_TO]->(b) RETURN a.group_id = b.group_id"
        " AND [a.uuid, b.uuid] = [r.source_node_uuid, r.target_node_uuid] AS right",
        label=host.label,
    )
    assert ends == [{"right": True}] * 10
    er.undo(run.id)
    assert (host.snapshot(), ours(f"{tenant}-a")) == (before, [])


@pytest.mark.parametrize("size", [1, 1000])
def test_the_best_connected_node_survives(er, cypher, monkeypatch, size):
    monkeypatch.setattr(surveying, "BATCH_SIZE", size)
    host, best = Host(cypher, "graphrag"), "Halvorsen Shipping Ltd"
    for name, degree in (("HALVORSEN SHIPPING", 1), ("halvorsen shipping", 2), (best, 4), (LIVE[1], 3)):
        node = host.node(name, "Organization", {"lent": True} if degree == 1 else {})
        for _ in range(degree):
            host.edge(node, "OWNS", host._create(["Ship"], {}))
    before, dry, run = host.snapshot(), er.adopt(host.profile, dry_run=True), er.adopt(host.profile)
    assert (host.names(), er.check().violations) == ([best], [])
    assert {(change.entity, change.name) for change in run.merged} == {(host.id_of(best), best)}
    assert pairs(dry.merged) == pairs(run.merged) and dry.largest[0].names == run.largest[0].names
    assert not {change.entity for change in dry.merged} & {change.other for change in dry.merged}

    hub = host.node("Halvorsen Shipping", "Organization")
    for _ in range(12):
        host.edge(hub, "OWNS", hub)
    later = er.adopt(host.profile)
    assert (len(later.merged), host.names()) == (1, [best])
    er.undo(later.id)
    cypher("MATCH (n) WHERE elementId(n) = $element DETACH DELETE n", element=host.elements.pop())

    er.split(next(change.event for change in run.merged if change.other_name == "halvorsen shipping"))
    assert (host.names(), er.check().violations) == ([best, "halvorsen shipping"], [])
    er.undo(run.id)
    assert host.snapshot() == before


def test_the_context_is_the_sentence_that_has_the_whole_name(er, cypher):
    text = "Bergenia grows there. " * 40 + "It rains in\nBERGEN. The ferry left."
    host = Host(cypher, "graphrag").write([(text, [("Bergen", "Location")], [])])
    er.adopt(host.profile)
    assert [m.context for m in er.show(host.id_of("Bergen")).mentions] == ["It rains in BERGEN."]


def test_no_two_groups_share_a_tenant():
    groups = ["", "default", "group:default", "group:group:default", " ", "acme"]
    assert len(set(map(surveying.tenant_of, groups))) == len(groups)
    assert [surveying.tenant_of(group) for group in (None, ["a"], "x" * 600)] == ["default", None, None]


def test_a_second_run_takes_only_new_nodes_and_keeps_verdicts(er, host):
    first = er.adopt(host.profile)
    er.split(next(change.event for change in first.merged if change.other_name == "Tobias  Wrenfield"))
    assert er.adopt(host.profile).adopted == 0
    host.write([("Halvorsen Shipping grew.", [("Halvorsen Shipping", "Organization")], [])])
    second = er.adopt(host.profile)
    er.dream(all=True)
    assert (second.adopted, len(second.merged), second.resumed) == (1, 1, False)
    assert host.names() == sorted([*LIVE, "Tobias  Wrenfield"])
    assert ("Halvorsen Shipping", "PAID", "Tobias  Wrenfield") in host.facts()
    assert er.check().violations == []


def test_a_killed_run_resumes_under_its_id(er, host, ours, address):
    before = host.snapshot()
    command = [sys.executable, "-c", DIES_IN_A_TRANSACTION, er.tenant, json.dumps(host.profile)]
    assert subprocess.run(command, env=os.environ | address.env()).returncode == -signal.SIGKILL
    assert er.check().violations == []
    run = er.for_tenant(er.tenant).adopt(host.profile)
    assert (run.resumed, run.adopted, host.names()) == (True, 2, LIVE)
    er.undo(run.id)
    assert (host.snapshot(), ours()) == (before, [])


@pytest.mark.parametrize("size", [1, 1000])
def test_a_hosts_edge_keeps_its_ends_apart(er, cypher, monkeypatch, size):
    monkeypatch.setattr(surveying, "BATCH_SIZE", size)
    host = Host(cypher, "graphrag")
    a, b = (host.node("Halvorsen Shipping", "Organization") for _ in range(2))
    host.edge(a, "SUED", b)
    run = er.adopt(host.profile)
    assert (run.adopted, run.merged, er.dream().merged) == (2, [], [])


def test_neighbours_are_evidence_also_after_a_rebuild(er, host):
    run = er.adopt(host.profile)
    host.write(
        [("", [("M. Quintanar", "Person"), ("Halvorsen Shipping", "Organization")], [(0, "WORKS_AT", 1)])]
    )
    er.rebuild()
    dry = er.adopt(host.profile, dry_run=True)
    host.cypher("MATCH (:$($label) {name: 'M. Quintanar'})-[r:WORKS_AT]->() DELETE r", label=host.label)
    bare = er.adopt(host.profile, dry_run=True)
    assert dict(pairs(dry.merged))["M. Quintanar"] > dict(pairs(bare.merged)).get("M. Quintanar", 0)
    assert (er.check().violations, len(run.merged), len(host.facts())) == ([], 4, 5)


def test_ingest_joins_adopted_entities_and_outlives_an_undo(er, host):
    before, run = host.snapshot(), er.adopt(host.profile)
    boss = person("Marisol Quintanar", properties={"office": "Bergen"})
    report = er.ingest([document("mail", boss, firm("Halvorsen Shipping"), relations=[(0, "owns", 1)])])
    id = report.entities["mail", "m0"]
    assert id == host.id_of("Marisol Quintanar")
    er.undo(run.id)
    assert host.snapshot() == before
    shown = er.show(id)
    assert (shown.mention_count, [fact.predicate for fact in shown.facts]) == (1, ["OWNS"])
    assert er.check().violations == []


def test_nodes_join_ingested_entities(driver, tenant, host):
    er, before = Resolver(driver, tenant, embedder=WordEmbedder()), host.snapshot()
    id = er.resolve("Halvorsen Shipping", "Organization").id
    run = er.adopt(host.profile)
    assert (host.names(), host.id_of("Halvorsen Shipping"), er.check().violations) == (LIVE, id, [])
    json.dumps(host.live())
    er.undo(run.id)
    assert (host.snapshot(), host.names().count("Halvorsen Shipping")) == (before, 1)
    assert (er.show(id).name, er.check().violations) == ("Halvorsen Shipping", [])


def test_a_bury_lends_no_label_that_would_break_a_constraint(er, cypher):
    host = Host(cypher, "graphrag")
    bound = f"__bound{host.label}"
    cypher(f"CREATE CONSTRAINT {bound} FOR (n:{bound}) REQUIRE n.code IS UNIQUE")
    host.node("Halvorsen Shipping", "Organization", {"code": 1})
    host._create([*host.profile["labels"], "Organization", bound], {"name": "Halvorsen Shipping", "code": 2})
    host._create([bound], {"code": 1})
    before, run = host.snapshot(), er.adopt(host.profile)
    assert host.names() == ["Halvorsen Shipping"]
    er.undo(run.id)
    assert host.snapshot() == before
    cypher(f"DROP CONSTRAINT {bound}")


def test_odd_labels_properties_and_nodes_stay_data(er, cypher, tenant, ours):
    host, odd = Host(cypher, "graphrag"), f"a`b) {tenant} {{x}} \\u0060"
    for name in ("Halvorsen Shipping", "Halvorsen Shipping", " ", 7, "x" * 1001):
        host._create([odd], {odd: name, "type": "firm", "aliases": 3, "blob": b"\0", "big": float("inf")})
    host._create([odd], {odd: "Bergen", "er_mine": 1})
    cypher(
        "MATCH (n) WHERE elementId(n) = $n SET n.at = datetime('2020-01-01T01:02:03.123456789[Europe/Oslo]'),"
        " n.place = point({x: 1, y: 2}), n.spans = [duration('P1M')], n.born = date('2020-01-02')"
        " CREATE (n)-[:LOOP]->(n)",
        n=host.elements[1],
    )
    before, run = host.snapshot(), er.adopt({"labels": [odd], "name_property": odd, "type_property": "type"})
    assert (run.skipped, len(run.merged)) == ({"no_name": 2, "name_too_long": 1, "reserved_name": 1}, 1)
    assert er.check().violations == []
    er.undo(run.id)
    assert (host.snapshot(), ours()) == (before, [])


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("graphity", "did you mean `graphiti`"),
        (None, "is no profile"),
        ("absent.toml", "cannot be read"),
        ({}, "labels: Field required"),
        ({"labels": ["A"], "name_propery": "x"}, "did you mean `name_property`"),
        ({"labels": ["A"], "name_property": "er_id"}, "starts with er_"),
        ({"labels": ["A"], "provenance": "IN"}, "go together"),
        ({"labels": [""]}, "labels.0"),
    ],
)
def test_a_bad_profile_is_explained(given, message):
    with pytest.raises(ConfigError, match=message):
        load_profile(given)
