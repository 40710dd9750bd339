CYPHER 5
// The mentions that joined one entity, oldest first.
MATCH (:Entity {er_id: $id})-[:EXTRACTED_FROM]->(m) WHERE m.er_id > $after AND m.score IS NOT NULL
WITH m ORDER BY m.er_id LIMIT $limit
RETURN collect(m {id: m.er_id, .name, .source, .mention, .score, entity: $id})
