CYPHER 5
// The nearest entities, exactly, by comparing with all of the tenant's.
MATCH (e:Entity {er_tenant: $tenant}) WHERE e.er_id IS NOT NULL
WITH collect([e.er_id, e[$property]]) AS entities
UNWIND $vectors AS vector
RETURN collect(COLLECT {
  UNWIND entities AS entity
  WITH entity[0] AS id, vector.similarity.cosine(entity[1], vector) AS score WHERE score >= $least
  RETURN id ORDER BY score DESC LIMIT $limit
})
