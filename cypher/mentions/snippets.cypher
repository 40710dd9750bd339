CYPHER 5
// Some mentions of each entity: the latest of a sample that is bounded, so that a hub costs no more.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id})
RETURN collect([id, COLLECT {
  MATCH (e)-[:EXTRACTED_FROM]->(m) WHERE m.er_reading IS NOT NULL
  WITH m LIMIT 10 * $limit
  WITH m ORDER BY m.observed_at DESC, m.er_id LIMIT $limit
  RETURN m {id: m.er_id, .source, .mention, .name, .type, .description, .context, .observed_at,
            url: head([(m)-[:MENTIONED_IN]->(s WHERE s.er_cast IS NOT NULL) | s.url])}
}])
