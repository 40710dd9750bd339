CYPHER 5
// All that is needed to recompute these entities.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id}) WHERE e.er_tenant || '' = $tenant
RETURN collect([id, COLLECT {
  MATCH (e)-[:EXTRACTED_FROM]->(m)-[:MENTIONED_IN]->(s)
  WHERE m.er_reading IS NOT NULL AND s.er_cast IS NOT NULL
  RETURN [m.er_id, m.er_home, m.er_reading, m.source, m.mention, m.context, s.er_cast, m.er_vector]
}])
