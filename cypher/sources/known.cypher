CYPHER 5
// Which of these sources are stored, with each mention's entity; and which of these keys exist.
RETURN COLLECT {
  UNWIND $sources AS name
  MATCH (s:Source {er_tenant: $tenant, source: name})
  RETURN [name, s.er_digest, COLLECT {
    MATCH (s)<-[:MENTIONED_IN]-(m) WHERE m.er_id IS NOT NULL AND m.mention IS NOT NULL
    RETURN [m.mention, head([(m)<-[:EXTRACTED_FROM]-(e WHERE e.er_summary IS NOT NULL) | e.er_id])]
  }]
}, COLLECT { UNWIND $keys AS id MATCH (:ErKey {er_id: id}) RETURN id }
