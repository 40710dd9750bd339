CYPHER 5
// Some of the sources that mention an entity.
MATCH (:Entity {er_id: $id})-[:EXTRACTED_FROM]->(m) WHERE m.er_reading IS NOT NULL
WITH DISTINCT m.source AS source LIMIT $limit
RETURN collect(source)
