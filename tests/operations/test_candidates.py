"""The embedder's part in ingest, and the stages of the cascade that only a large tenant needs."""

import random
import string

import pytest

from neo4j_er import ConfigError, EmbedderError, Resolver
from neo4j_er.identity.decisions import Subject
from neo4j_er.identity.matcher import Matcher
from neo4j_er.operations import candidates, workspace
from neo4j_er.reading import Reading
from neo4j_er.store import search
from tests.building import WordEmbedder, document, firm, person

CRAFT = "restores antique pipe organs and harpsichords in alpine churches"


@pytest.fixture
def embedder():
    return WordEmbedder()


@pytest.fixture
def er(driver, tenant, embedder):
    return Resolver(driver, tenant, embedder=embedder)


def crowd(size, description):
    rng = random.Random(size)
    names = ("".join(rng.choices(string.ascii_lowercase, k=9)).title() for _ in range(size))
    return [document(f"crowd/{n}", firm(name, description=description)) for n, name in enumerate(names)]


def indexed(cypher):
    """The tenant's entities that a search of the vector index finds by their own vector."""
    rows = cypher(
        """MATCH (e:Entity {er_tenant: $tenant})
           UNWIND [k IN keys(e) WHERE k STARTS WITH 'er_vector_'] AS index
           CALL db.index.vector.queryNodes(index, 500, e[index]) YIELD node
           WITH e WHERE node = e RETURN e.er_id AS id"""
    )
    return {row["id"] for row in rows}


def test_the_passage_holds_all_that_a_mention_says(er, embedder):
    mention = person(
        "Ines Valcourt",
        aliases=["Nessa"],
        description="Engineer",
        context="She ran late.",
        properties={"office": "Lisbon"},
    )
    er.ingest([document("d", mention, firm("Quorra"), relations=[(0, "works at", 1)])])
    parts = ("Ines Valcourt", "Person", "Nessa", "Engineer", "Lisbon", "works at Quorra", "She ran late.")
    assert any(all(part in text for part in parts) for text in embedder.texts)


def test_a_bare_known_name_is_not_embedded_but_one_with_context_is(er, embedder, driver, tenant):
    first = er.ingest([document("d1", firm("Halvix"))]).entities["d1", "m0"]
    embedder.texts.clear()
    other_client = Resolver(driver, tenant, embedder=embedder)
    assert other_client.ingest([document("d2", firm("HALVIX"))]).entities["d2", "m0"] == first
    assert embedder.texts == []
    er.ingest([document("d3", firm("Halvix", context="Halvix paid."))])
    assert len(embedder.texts) == 1


def test_the_index_holds_every_live_entity_when_ingest_returns(driver, tenant, cypher):
    er = Resolver(driver, tenant, embedder=WordEmbedder(48))
    # The second Marlowe is a bare known name that founds an entity.
    report = er.ingest([document("d1", person("Marlowe"), firm("Halvix")), document("d2", firm("Marlowe"))])
    assert indexed(cypher) == set(report.entities.values()) and report.created == 3


def test_the_default_embedder_finds_by_meaning(driver, tenant, cypher):
    er = Resolver(driver, tenant)
    report = er.ingest(
        [
            document(
                "d",
                firm("Halvix", description="Repairs church organs"),
                firm("Quorra", description="Sells tyres"),
            )
        ]
    )
    found = er.find("The workshop", "Organization", description="A company that repairs church organs")
    assert [match.entity.name for match in found] == ["Halvix"]
    assert indexed(cypher) == set(report.entities.values())


def test_a_small_tenant_beside_a_large_one_gets_its_own_nearest(er, monkeypatch):
    er.for_tenant(f"{er.tenant}-large").ingest(crowd(1100, CRAFT))
    er.ingest(
        [
            document(
                "d",
                firm("Halvix", description=f"{CRAFT} near Bern"),
                firm("Quorra", description="sells tyres"),
            )
        ]
    )
    for scanned_below in (search._SCAN_PER_QUERY, 0):
        monkeypatch.setattr(search, "_SCAN_PER_QUERY", scanned_below)
        assert [found.entity.name for found in er.find("Orgelbau", "Organization", description=CRAFT)] == [
            "Halvix"
        ]


def test_a_large_tenant_is_answered_by_the_index(driver, tenant, monkeypatch, queries):
    er = Resolver(driver, tenant, embedder=WordEmbedder(80))
    er.ingest([*crowd(40, "sells tyres"), document("d", firm("Halvix", description=CRAFT))])
    monkeypatch.setattr(search, "_SCAN_PER_QUERY", 10)
    assert [found.entity.name for found in er.find("Orgelbau", "Organization", description=CRAFT)] == [
        "Halvix"
    ]
    assert "search/index" in queries and "search/scan" not in queries


def test_the_neighbourhood_proposes_what_no_key_finds(er, embedder, monkeypatch):
    two_hops = document(
        "d",
        person("Ines Valcourt"),
        firm("Quorra"),
        firm("Halvix", description=CRAFT),
        firm("Brindlewick", description=CRAFT),
        relations=[(0, "works at", 1), (1, "buys from", 2)],
    )
    ids = er.ingest([two_hops]).entities
    monkeypatch.setattr(workspace, "_WHOLE_RATIO", 0)
    monkeypatch.setattr(Matcher, "NEAR", 0.6)
    monkeypatch.setattr(candidates, "_add_nearest", lambda *_: None)

    def proposed(view):
        readings = [
            Reading(name="Ines Valcourt", type="Person"),
            Reading(name="Orgelbau", type="Organization", description=CRAFT),
        ]
        vectors = [None, view.engine.encoder.encode([CRAFT])[0]]
        subjects = [
            Subject(r, view.engine.matcher.profile(r, v)) for r, v in zip(readings, vectors, strict=True)
        ]
        candidates.fetch(view, [subjects])
        return subjects[1].proposed

    assert er._tenant.read(proposed) == [ids["d", "m2"]]


def test_tenants_may_have_embedders_of_different_sizes(driver, tenant):
    for size in (32, 96):
        er = Resolver(driver, f"{tenant}-{size}", embedder=WordEmbedder(size))
        er.ingest([document("d", firm("Halvix", description=CRAFT))])
        assert er.find("Orgelbau", "Organization", description=CRAFT)[0].entity.name == "Halvix"
        assert er.stats().embedder == f"words-{size}"


def test_a_failing_embedder_stops_ingest_and_nothing_is_stored(er, embedder, monkeypatch):
    monkeypatch.setattr(embedder, "embed", lambda texts: 1 / 0)
    with pytest.raises(EmbedderError, match="ZeroDivisionError"):
        er.ingest([document("d", firm("Halvix"))])
    assert er.stats().sources == 0


def test_a_client_without_the_tenants_embedder_can_read_but_not_ingest(er, driver, tenant):
    er.ingest([document("d", firm("Halvix"))])
    without = Resolver(driver, tenant)
    assert without.find("Halvix")[0].entity.name == "Halvix"
    with pytest.raises(EmbedderError, match="words-64"):
        without.ingest([document("d2", firm("Quorra"))])
    with pytest.raises(ConfigError, match="rebuild"):
        Resolver(driver, tenant, embedder=WordEmbedder(8)).ingest([document("d2", firm("Quorra"))])


def test_vectors_are_lists_where_the_server_cannot_compare_bytes(er, cypher, monkeypatch):
    er._tenant.database.require_schema()
    monkeypatch.setattr(er._tenant.database, "indexes_bytes", False)
    er.ingest([document("d", firm("Halvix", description=CRAFT))])
    (row,) = cypher(
        """MATCH (e:Entity {er_tenant: $tenant})
           RETURN [k IN keys(e) WHERE k STARTS WITH 'er_vector_' | e[k]][0] AS v"""
    )
    assert isinstance(row["v"], list) and min(row["v"]) < 0
    assert er.find("Orgelbau", "Organization", description=CRAFT)[0].entity.name == "Halvix"
