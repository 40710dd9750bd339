CYPHER 5
// The tenant's audit records that have a note.
MATCH (r:ErRecord) WHERE r.er_id STARTS WITH $prefix AND r.note IS NOT NULL AND r.er_tenant = $tenant
RETURN collect(r {.*, at: null})
