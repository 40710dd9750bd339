CYPHER 5
// The entities with the most mentions.
MATCH (e:Entity {er_tenant: $tenant}) WHERE e.er_id IS NOT NULL
WITH e ORDER BY COUNT { (e)-[:EXTRACTED_FROM]->() } DESC, e.er_id LIMIT $limit
WITH e WHERE e.er_summary IS NOT NULL
RETURN collect([e.er_id, e.er_summary])
