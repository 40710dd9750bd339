CYPHER 5
// All that is needed to recompute these entities, a thousand mentions to a row: the driver is slow on many
// rows, and the server could not hold a hub's in one.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id}) WHERE e.er_tenant || '' = $tenant
OPTIONAL MATCH (e)-[:EXTRACTED_FROM]->(m)
WITH collect([id, m]) AS members
UNWIND range(0, size(members) - 1, 1000) AS start
RETURN COLLECT {
  UNWIND members[start..start + 1000] AS member
  WITH member[0] AS id, member[1] AS m
  RETURN [id, m.er_id, m.er_home, m.er_reading, m.source, m.mention, m.context,
          head([(m)-[:MENTIONED_IN]->(s WHERE s.er_cast IS NOT NULL) | s.er_cast]), m.er_vector]
}
