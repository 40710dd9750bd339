CYPHER 5
// How many entities have each type, the commonest first.
MATCH (e:Entity {er_tenant: $tenant}) WHERE e.er_id IS NOT NULL AND e.type IS :: STRING NOT NULL
WITH e.type AS type, count(*) AS entities ORDER BY entities DESC, type LIMIT $limit
RETURN collect([type, entities])
