CYPHER 5
// Each row is [properties, public labels, time].
UNWIND $rows AS row
MERGE (r:ErRecord {er_id: row[0].er_id})
SET r += row[0], r.er_tenant = $tenant, r.at = datetime(row[2]), r:$(row[1])
