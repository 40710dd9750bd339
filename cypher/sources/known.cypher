CYPHER 5
// All that a batch needs before the lock: which of these sources are stored, with each mention's entity;
// which of these keys exist; and the tenant's state, read first so that it is no newer than the rest.
OPTIONAL MATCH (t:ErTenant {er_id: $id})
WITH [t.er_format, t.er_state, datetime.realtime().epochMillis] AS tenant
RETURN tenant, COLLECT {
  UNWIND $sources AS name
  MATCH (s:Source {er_tenant: $tenant, source: name})
  RETURN [name, s.er_digest, COLLECT {
    MATCH (s)<-[:MENTIONED_IN]-(m) WHERE m.er_id IS NOT NULL AND m.mention IS NOT NULL
    RETURN [m.mention, head([(m)<-[:EXTRACTED_FROM]-(e WHERE e.er_summary IS NOT NULL) | e.er_id])]
  }]
}, COLLECT { UNWIND $keys AS id MATCH (:ErKey {er_id: id}) RETURN id }
