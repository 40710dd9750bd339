CYPHER 5
// Some of the sources that mention an entity, each with its number of mentions.
MATCH (:Entity {er_id: $id})-[:EXTRACTED_FROM]->(m)-[:MENTIONED_IN]->(s)
WHERE m.er_reading IS NOT NULL AND s.er_cast IS NOT NULL
WITH DISTINCT s LIMIT $limit
RETURN collect([s.source, COUNT { (s)<-[:MENTIONED_IN]-() }])
