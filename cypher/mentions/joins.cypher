CYPHER 5
// The tenant's mentions that joined an entity, oldest first.
MATCH (m:Mention) WHERE $after < m.er_id < $end AND m.score IS NOT NULL AND m.er_tenant = $tenant
WITH m ORDER BY m.er_id LIMIT $limit
RETURN collect(m {id: m.er_id, .name, .source, .mention, .score,
                  entity: head([(m)<-[:EXTRACTED_FROM]-(e WHERE e.er_summary IS NOT NULL) | e.er_id])})
