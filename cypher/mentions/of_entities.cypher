CYPHER 5
// All that is needed to recompute these entities, a mention to a row: the server could not collect a hub's.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id}) WHERE e.er_tenant || '' = $tenant
OPTIONAL MATCH (e)-[:EXTRACTED_FROM]->(m)-[:MENTIONED_IN]->(s)
WHERE m.er_reading IS NOT NULL AND s.er_cast IS NOT NULL
RETURN [id, m.er_id, m.er_home, m.er_reading, m.source, m.mention, m.context, s.er_cast, m.er_vector]
