CYPHER 5
// Entities none of whose mentions has a vector.
MATCH (e:Entity {er_unembedded: $tenant}) WHERE e.er_id IS NOT NULL
WITH e LIMIT $limit
RETURN collect(e.er_id)
