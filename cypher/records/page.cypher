CYPHER 5
// The tenant's audit records, oldest first.
MATCH (r:ErRecord) WHERE $after < r.er_id < $end AND r.er_tenant = $tenant
WITH r ORDER BY r.er_id LIMIT $limit
RETURN collect(r {.*, at: null})
