import re
from pathlib import Path

import neo4j
import pytest

import neo4j_er
from neo4j_er import Resolver
from neo4j_er.store.database import Database
from neo4j_er.store.statements import BUNDLE, DRAFT, QUERIES, query_text, statement
from tests.building import WordEmbedder, document, firm, person

NAMES = sorted(f"{path.parent.name}/{path.stem}" for path in QUERIES.glob("*/*.cypher"))


def documents(prefix, size):
    """Each brings a known firm, a new person and a doubtful one, so that every step has work."""
    return [
        document(
            f"{prefix}/{n}",
            person(
                f"Tobias {prefix.title()}field{'x' * n}",
                description="Welder",
                keys={"employee_id": f"{prefix}{n}"},
            ),
            firm("Halvix"),
            firm("Quorra"),
            relations=[(0, "works at", 1), (1, "supplies", 2)],
        )
        for n in range(size)
    ]


def operators(plan):
    yield plan["operatorType"].partition("@")[0]
    for child in plan.get("children", ()):
        yield from operators(child)


def plan_of(driver, name):
    with driver.session(notifications_min_severity="OFF") as session:
        return session.run(f"EXPLAIN {statement(name)}").consume().plan


def scans(driver, names):
    found = {name: [step for step in operators(plan_of(driver, name)) if "Scan" in step] for name in names}
    return {name: steps for name, steps in found.items() if steps}


def test_every_query_is_used_and_says_what_it_is_for():
    source = "".join(
        path.read_text("utf-8") for path in (Path(neo4j_er.__file__).parent / "store").glob("*.py")
    )
    assert set(re.findall(r'"([a-z]+/[a-z_]+)"', source)) == set(NAMES)
    assert [name for name in NAMES if not query_text(name).startswith("CYPHER 5\n// ")] == []


def test_no_query_scans_a_label_or_all_edges(driver, tenant):
    Resolver(driver, tenant, embedder=WordEmbedder()).ingest(documents("a", 30))
    # Adopting a graph is a walk over its label.
    planned = [name for name in [*NAMES, BUNDLE] if not name.startswith(("schema/", "hosts/"))]
    assert scans(driver, planned) == {}


def test_plans_made_on_an_empty_database_do_not_scan(server_at, tmp_path):
    """A scan looks free there, and the first plan of the bundle, which a draft holds, is kept for good."""
    empty = server_at(tmp_path)
    address = empty.start()
    try:
        with neo4j.GraphDatabase.driver(address.uri, auth=(address.username, address.password)) as driver:
            Database.of(driver, None).require_schema()
            assert scans(driver, [DRAFT, "edges/delete", "edges/set"]) == {}
    finally:
        empty.stop()


def test_only_ids_have_a_range_index_of_their_own(er, cypher):
    """LlamaIndex's store fails to open a large graph in which such an index has few values."""
    er.resolve("Halvix")
    alone = cypher(
        "SHOW RANGE INDEXES YIELD name, properties WHERE name STARTS WITH 'er_' AND size(properties) = 1"
        " RETURN DISTINCT properties[0] AS property"
    )
    assert {row["property"] for row in alone} == {"er_id", "er_event", "er_left", "er_right"}


@pytest.mark.parametrize("is_same_client", [True, False])
def test_a_batch_costs_the_same_round_trips_at_any_size(driver, tenant, queries, is_same_client):
    counts = []
    for size in (3, 60):
        er = Resolver(driver, f"{tenant}-{size}", embedder=WordEmbedder())
        er.ingest(documents("a", 5))
        client = er if is_same_client else er.for_tenant(er.tenant)
        queries.clear()
        client.ingest(documents("b", size))
        counts.append(len(queries))
    assert max(counts) <= 12 and abs(counts[0] - counts[1]) <= 2
