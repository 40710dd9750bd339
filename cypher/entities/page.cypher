CYPHER 5
// The tenant's entities, oldest first.
MATCH (e:Entity) WHERE $after < e.er_id < $end AND e.er_tenant || '' = $tenant
WITH e ORDER BY e.er_id LIMIT $limit
RETURN collect(e.er_id)
