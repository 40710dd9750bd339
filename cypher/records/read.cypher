CYPHER 5
// Audit records by id.
UNWIND $ids AS id
MATCH (r:ErRecord {er_id: id}) WHERE r.er_tenant = $tenant
RETURN collect(r {.*, at: null})
