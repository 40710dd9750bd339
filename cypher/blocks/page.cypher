CYPHER 5
// The tenant's blocks in order of id.
MATCH (k:ErKey) WHERE $after < k.er_id < $end AND k.er_tenant = $tenant
WITH k ORDER BY k.er_id LIMIT $limit
RETURN collect([k.er_id, k.er_count])
