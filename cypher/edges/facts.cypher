CYPHER 5
// The best supported of a bounded sample of an entity's edges. Assertions between the two ends are
// looked for from the end with fewer mentions.
MATCH (e:Entity {er_id: $id})-[r]-(other) WHERE r.er_predicate IS NOT NULL
WITH e, r, other LIMIT 50 * $limit
WITH e, r, other ORDER BY r.support DESC, r.last_seen DESC, other.er_id, r.er_predicate LIMIT $limit
WITH e, r, other,
     CASE WHEN COUNT { (e)-[:EXTRACTED_FROM]->() } < COUNT { (other)-[:EXTRACTED_FROM]->() }
          THEN [e, other] ELSE [other, e] END AS ends
WITH e, r, other, ends[0] AS small, ends[1] AS large
RETURN collect([r.er_predicate, startNode(r) = e, other.er_id, other.name, r.er_summary, COLLECT {
  MATCH (small)-[:EXTRACTED_FROM]->(m)
  WITH m LIMIT 1000
  MATCH (m)-[a:ASSERTS]-(n) WHERE a.er_at IS NOT NULL AND a.set_aside IS NULL
  AND EXISTS { (n)<-[:EXTRACTED_FROM]-(large) }
  RETURN [(startNode(a) = m) = (small = e), a.predicate, m.source] LIMIT 30
}])
