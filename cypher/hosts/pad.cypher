CYPHER 5
// Gives our nodes of these sources, their entities included, the property that the host expects on all that
// it reaches. er_padded tells such a value from a real one.
UNWIND $sources AS name
MATCH (s:Source {er_tenant: $tenant, source: name})
WITH s, [(s)<-[:MENTIONED_IN]-(m) | m] AS mentions
WITH s, mentions, COLLECT {
  UNWIND mentions AS m
  MATCH (m)<-[:EXTRACTED_FROM]-(e) WHERE e.er_summary IS NOT NULL AND e.er_origin IS NULL AND e[$property] IS NULL
  UNWIND [e] + [(e)<-[:MERGED_INTO]-(t) WHERE t.er_id IS NOT NULL | t] AS n
  RETURN n
} AS entities
// In a FOREACH, Neo4j would read the first node's er_id for all.
UNWIND [s] + mentions + entities AS n
WITH n WHERE n[$property] IS NULL
SET n[$property] = n.er_id, n.er_padded = n.er_id
