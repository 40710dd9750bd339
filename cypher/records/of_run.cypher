CYPHER 5
// What one dream did.
MATCH (r:ErRecord {run: $run}) WHERE r.er_tenant = $tenant
RETURN collect(r {.*, at: null})
