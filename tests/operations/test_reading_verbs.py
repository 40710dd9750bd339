"""`resolve`, `find`, `show`, `export`, `stats` and users' corrections."""

import pytest

from neo4j_er import InputError, NotFound, Resolver
from tests.building import NO_VECTORS, document, firm, person


@pytest.fixture
def er(driver, tenant):
    return Resolver(driver, tenant, NO_VECTORS)


@pytest.fixture
def ids(er):
    job = [(0, "works at", 1)]
    documents = [
        document(
            "d1",
            person("Ines Valcourt", context="Ines signed.", properties={"office": "Oslo"}),
            firm("Quorra Corp"),
            relations=job,
            observed_at="2026-01-05",
        ),
        document(
            "d2",
            person("Ines Valcourt", properties={"office": "Oslo Fjord"}),
            firm("QUORRA", aliases=["Q-Works"]),
            relations=job,
            observed_at="2026-02-07",
        ),
        document("d3", person("Tom Ash", keys={"employee_id": "1"}), {"name": "it"}),
        document("d4", person("Tom Ash", keys={"employee_id": "2"})),
    ]
    return er.ingest(documents).entities


def test_resolve_finds_or_creates(er, ids):
    assert er.resolve("Quorra, Inc.", type="Organization").id == ids["d1", "m1"]
    created = er.resolve("Halvix", type="ORG", aliases=["HVX"])
    assert (created.name, created.type, created.aliases) == ("Halvix", "Organization", ["HVX"])
    assert created.id not in ids.values()


@pytest.mark.parametrize("source", [None, "d1", "new"])
def test_a_repeated_resolve_is_one_read(er, ids, queries, source):
    first = er.resolve("Halvix", "Organization", source, context="Halvix paid.", properties={"n": [1, 2.5]})
    queries.clear()
    assert (
        er.resolve("Halvix", "Organization", source, context="Halvix paid.", properties={"n": [1, 2.5]})
        == first
    )
    assert queries == ["sources/named"]


def test_resolve_adds_to_a_source_and_takes_nothing_from_it(er, ids):
    er.resolve("Halvix", "Organization", "d1")
    er.resolve("Halvix", "Organization", "d1", context="Another sentence.")
    mentions = [row["mention"] for row in er.export(assignments=True) if row["source"] == "d1"]
    assert len(mentions) == 4 and {"m0", "m1", "Halvix"} < set(mentions)
    assert er.show(ids["d1", "m0"]).facts[0].support == 2
    with pytest.raises(InputError, match="another mention with the id 'm0'"):
        er.resolve("Halvix", source="d1", id="m0")
    assert er.check()


@pytest.mark.parametrize(
    ("name", "fields", "cause"),
    [(" ", {}, "blank"), ("she", {}, "no entity"), ("Halvix", {"colour": 1}, "colour")],
)
def test_resolve_refuses_what_is_no_mention(er, name, fields, cause):
    with pytest.raises(InputError, match=cause):
        er.resolve(name, **fields)


def test_find_lists_namesakes_and_takes_no_lock(er, ids, queries):
    assert {found.entity.id for found in er.find("Tom Ash")} == {ids["d3", "m0"], ids["d4", "m0"]}
    assert [found.entity.id for found in er.find("Tom Ash", keys={"employee_id": "2"})] == [ids["d4", "m0"]]
    assert er.find("Q-Works")[0].entity.id == ids["d1", "m1"]
    assert er.find("Quorra", "Person") == er.find("Zyxwell") == []
    assert "tenants/lock" not in queries


def test_an_unused_tenant_reads_as_empty_and_stays_so(er, cypher):
    assert (er.find("Halvix"), er.pending(), er.history(), list(er.export()), er.stats().entities) == (
        [],
        [],
        [],
        [],
        0,
    )
    assert er.check()
    with pytest.raises(NotFound, match="no entity id"):
        er.show("e-1")
    assert cypher("MATCH (n {er_tenant: $tenant}) RETURN n") == []


def test_show_gives_facts_with_direction_dates_and_sources(er, ids):
    shown = er.show(ids["d1", "m0"])
    (fact,) = shown.facts
    assert (fact.predicate, fact.direction, fact.entity, fact.sources) == (
        "WORKS_AT",
        "out",
        ids["d1", "m1"],
        ["d1", "d2"],
    )
    assert er.show(fact.entity).facts[0].direction == "in"
    assert shown.properties == {"office": "Oslo Fjord"}
    assert [(other.value, other.source) for other in shown.other_values["office"]] == [("Oslo", "d1")]
    assert all(
        part in str(shown) for part in ("Ines Valcourt (Person)", "2026-01-05 to 2026-02-07", "Ines signed.")
    )
    assert [mention.source for mention in er.show(shown.id, limit=1).mentions] == ["d2"]


def test_export_and_stats_cover_the_tenant(er, ids):
    assert {(r["source"], r["mention"]): r["entity"] for r in er.export(assignments=True)} == {
        m: e for m, e in ids.items() if e
    }
    *entities, edge = er.export()
    assert {row["id"] for row in entities} == set(ids.values()) - {None}
    assert (edge["kind"], edge["subject"], edge["object"], edge["support"]) == (
        "edge",
        ids["d1", "m0"],
        ids["d1", "m1"],
        2,
    )
    stats = er.stats()
    assert (stats.sources, stats.mentions, stats.set_aside, stats.entities, stats.embedder) == (
        4,
        6,
        1,
        4,
        None,
    )


def test_the_full_text_index_finds_an_entity_by_any_variant(ids, cypher):
    cypher("CALL db.index.fulltext.awaitEventuallyConsistentIndexRefresh()")
    for variant in ("quorra", "works"):
        rows = cypher(
            """CALL db.index.fulltext.queryNodes('er_names', $variant) YIELD node
               WHERE node.er_tenant = $tenant RETURN node.er_id AS id""",
            variant=variant,
        )
        assert rows == [{"id": ids["d1", "m1"]}]


def test_a_rename_and_a_dropped_alias_last(er, ids):
    entity = ids["d1", "m1"]
    er.rename(entity, "Quorra")
    er.drop_alias(entity, "Q-Works")
    er.ingest([document("d5", firm("Quorra Corporation", aliases=["Q-Works"]))])
    er.split(er.merge(entity, er.resolve("Halvix", "Organization").id).id)
    er.rebuild()
    shown = er.show(entity)
    assert shown.name == "Quorra" and "Q-Works" not in shown.aliases and "Quorra Corporation" in shown.aliases
    with pytest.raises(InputError, match="no alias"):
        er.drop_alias(entity, "Halvix")
    assert er.check()
