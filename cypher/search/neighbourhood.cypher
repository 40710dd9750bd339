CYPHER 5
// For each document, the entities within two hops of its resolved mentions, ranked against each of its
// other mentions. No hub is walked through. Each group is [entity ids, vectors].
UNWIND $groups AS group
CALL (group) {
  UNWIND group[0] AS id
  MATCH (start:Entity {er_id: id}) WHERE COUNT { (start)--() } <= $hub
  MATCH (start)-[r]-(first) WHERE r.er_predicate IS NOT NULL
  WITH DISTINCT first
  CALL (first) {
    RETURN first AS near
    UNION ALL
    WITH first WHERE COUNT { (first)--() } <= $hub
    MATCH (first)-[r]-(near) WHERE r.er_predicate IS NOT NULL
    RETURN near
  }
  WITH DISTINCT near LIMIT 200
  RETURN collect([near.er_id, near[$property]]) AS around
}
UNWIND group[1] AS vector
RETURN collect(COLLECT {
  UNWIND around AS near
  WITH near[0] AS id, vector.similarity.cosine(near[1], vector) AS score WHERE score >= $least
  RETURN id ORDER BY score DESC LIMIT $limit
})
