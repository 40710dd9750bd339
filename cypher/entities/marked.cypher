CYPHER 5
// Entities for `dream` to revisit. The mark is the entity's id, so that its index is in order of age.
MATCH (e:Entity) WHERE $after < e.er_marked < $end AND e.er_id IS NOT NULL AND e.er_tenant || '' = $tenant
WITH e ORDER BY e.er_marked LIMIT $limit
RETURN collect(e.er_id)
