"""`check` fails when an invariant is broken on purpose."""

import pytest

from neo4j_er import Resolver
from tests.building import NO_VECTORS, document, firm, person

INES = "MATCH (e:Entity {er_tenant: $tenant, name: 'Ines Valcourt'}) "
HALVIX = "MATCH (other:Entity {er_tenant: $tenant, name: 'Halvix'}) "
FOREIGN = "MATCH (other:Entity {er_tenant: $tenant + '-other', name: 'Halvix'}) "
JOB = INES + "MATCH (e)-[w:WORKS_AT]->() "

DAMAGE = [
    (1, INES + "MATCH (e)-[r:EXTRACTED_FROM]->() DELETE r"),
    (1, INES + HALVIX + "MATCH (e)-[:EXTRACTED_FROM]->(m) CREATE (other)-[:EXTRACTED_FROM]->(m)"),
    (1, INES + "MATCH (e)-[:EXTRACTED_FROM]->(m) DETACH DELETE m"),
    (1, INES + "DETACH DELETE e"),
    (1, "CREATE (:Entity {er_id: $tenant, er_tenant: $tenant, name: 'Stray'})"),
    (2, INES + "SET e.name = 'Somebody'"),
    (2, INES + "SET e.aliases = ['Somebody']"),
    (2, INES + "REMOVE e.office"),
    (2, INES + "REMOVE e:Person"),
    (2, INES + "MATCH (e)-[:EXTRACTED_FROM]->(m) SET m.name = 'Somebody'"),
    (2, JOB + "DELETE w"),
    (2, JOB + "SET w.support = 7"),
    (2, JOB + "SET w.first_seen = datetime('2001-01-01')"),
    (2, HALVIX + JOB + "CREATE (e)-[copy:WORKS_AT]->(other) SET copy = properties(w)"),
    (2, "MATCH (k:ErKey {er_tenant: $tenant}) WITH k LIMIT 1 DELETE k"),
    (3, INES + FOREIGN + "CREATE (e)-[:SAME_AS {status: 'pending'}]->(other)"),
    (3, FOREIGN + JOB + "CREATE (e)-[copy:WORKS_AT]->(other) SET copy = properties(w)"),
    (3, INES + "MATCH (e)-[:EXTRACTED_FROM]->(m) SET m.er_tenant = 'other'"),
    (3, INES + "SET e.er_tenant = 'other'"),
    (4, "MATCH (:Tombstone {er_tenant: $tenant})-[r:MERGED_INTO]->() DELETE r"),
    (5, "MATCH ()-[s:SAME_AS {er_tenant: $tenant, status: 'rejected'}]->() DELETE s"),
    (5, "MATCH (v:Verdict {er_tenant: $tenant, kind: 'different'}) SET v.kind = 'same'"),
]


@pytest.mark.parametrize(("invariant", "damage"), DAMAGE)
def test_damage_is_found(driver, tenant, cypher, invariant, damage):
    er = Resolver(driver, tenant, NO_VECTORS)
    mentions = [
        person("Ines Valcourt", properties={"office": "Oslo"}),
        *map(firm, ["Quorra", "Halvix", "Brindle"]),
    ]
    documents = [document("d", *mentions, relations=[(0, "works at", 1)])]
    ids = er.ingest(documents).entities
    er.for_tenant(f"{tenant}-other").ingest(documents)
    er.merge(ids["d", "m1"], ids["d", "m3"])
    er.reject(ids["d", "m1"], ids["d", "m2"])
    assert er.check().violations == []
    cypher(damage)
    report = er.check()
    assert not report and invariant in {violation.invariant for violation in report.violations}
