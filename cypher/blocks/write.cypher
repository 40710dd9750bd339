CYPHER 5
// Each row is [id, count, entity ids joined by spaces].
UNWIND $rows AS row
MERGE (k:ErKey {er_id: row[0]})
SET k += {er_tenant: $tenant, er_count: row[1], er_entities: row[2]}
