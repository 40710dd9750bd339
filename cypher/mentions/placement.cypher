CYPHER 5
// One mention, by its er_id or by its source and its id there.
CALL () {
  MATCH (m:Mention {er_id: $id}) RETURN m
  UNION
  MATCH (s:Source {er_tenant: $tenant, source: $source})
  CALL (s) { MATCH (s)<-[:MENTIONED_IN]-(m {mention: $mention}) RETURN m }
  RETURN m
}
WITH m WHERE m.er_tenant = $tenant
RETURN m.er_id AS id, head([(m)<-[:EXTRACTED_FROM]-(e WHERE e.er_summary IS NOT NULL) | e.er_id]) AS entity,
       m.score AS score, m.er_evidence AS evidence, m.algorithm AS algorithm, m.reason AS reason
