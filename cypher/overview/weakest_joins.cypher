CYPHER 5
// The joins with the lowest scores.
MATCH (m:Mention) WHERE m.er_id STARTS WITH $prefix AND m.score IS NOT NULL AND m.er_tenant = $tenant
WITH m ORDER BY m.score, m.er_id LIMIT $limit
MATCH (m)<-[:EXTRACTED_FROM]-(e WHERE e.er_summary IS NOT NULL)
WITH m, e ORDER BY m.score, m.er_id
RETURN collect(m {id: m.er_id, .name, .source, confidence: m.score, entity: e.er_id, entity_name: e.name})
