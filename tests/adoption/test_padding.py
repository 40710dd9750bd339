"""LlamaIndex's retrievers walk edges of any type, name each node by its `id`, and fail where it has none."""

import pytest

from neo4j_er import Resolver
from tests.adoption.graphs import STORY, Host
from tests.building import WordEmbedder, document, firm, person

MAIL = document(
    "mail", firm("Halvorsen Shipping"), firm("Oddvar Foods"), person("they"), relations=[(0, "buys", 1)]
)


@pytest.mark.parametrize("is_mail_first", [True, False])
def test_all_that_a_walk_reaches_has_an_id_but_no_merged_away_one(driver, cypher, tenant, is_mail_first):
    er, host = Resolver(driver, tenant, embedder=WordEmbedder()), Host(cypher, "llamaindex").write(STORY)

    def reached():
        rows = cypher(
            "MATCH (:$($label))-[walk*0..3]-(n) WHERE none(r IN walk WHERE r:MENTIONS)"
            " RETURN DISTINCT n.id AS id, n.er_id AS ours",
            label=host.label,
        )
        assert [row for row in rows if row["id"] is None] == []
        return sorted(row["id"] for row in rows if row["id"] != row["ours"])

    before = host.snapshot()
    er.ingest([MAIL] * is_mail_first)
    run = er.adopt(host.profile)
    mentioned = er.ingest([MAIL]).entities
    live = ["Bergen", "Halvorsen Shipping", "Marisol Quintanar", "Tobias Wrenfield", "they"]
    assert reached() == live

    er.split(next(change.event for change in run.merged if change.other_name == "Tobias  Wrenfield"))
    assert reached() == sorted([*live, "Tobias  Wrenfield"])
    merge = er.merge(host.id_of("Bergen"), mentioned["mail", "m1"])
    assert reached() == sorted([*live, "Tobias  Wrenfield"])
    er.split(merge.id)
    assert (reached(), er.check().violations) == (sorted([*live, "Tobias  Wrenfield"]), [])

    types = cypher("MATCH (e:Entity {er_tenant: $tenant}) RETURN DISTINCT valueType(e.er_centroid) AS type")
    assert len(types) == 1  # The store takes a property's type from one node, and fails on another.
    er.undo(run.id)
    assert (host.snapshot(), er.check().violations) == (before, [])
