CYPHER 5
// Each row is [live entity id, an id in its family].
UNWIND $rows AS row
MATCH (e:Entity {er_id: row[0]})
RETURN collect(head(COLLECT {
  MATCH (e)-[:EXTRACTED_FROM]->(m) WHERE m.er_reading IS NOT NULL
  RETURN m.er_id ORDER BY coalesce(m.er_home, row[0]) = row[1] DESC, m.er_id LIMIT 1
}))
