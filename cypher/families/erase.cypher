CYPHER 5
// Deletes entities with their mentions and tombstones. One with over $limit mentions only loses that many.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id})
WITH e, COLLECT { MATCH (e)-[:EXTRACTED_FROM]->(m) WHERE m.er_reading IS NOT NULL RETURN m LIMIT $limit + 1 } AS own
WITH own[..$limit] AS mentions, CASE WHEN size(own) > $limit THEN []
  ELSE [e] + [(e)<-[:MERGED_INTO]-(t:Tombstone WHERE t.er_tenant = $tenant) | t] END AS family
FOREACH (n IN mentions + family | DETACH DELETE n)
RETURN count(family[0]), sum(size(mentions))
