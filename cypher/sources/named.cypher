CYPHER 5
// All that `resolve` needs before the lock: the tenant's state; whether the name's key exists; and, if the
// source is stored, its cast, its mentions of this name with their entities, and whether the id is taken.
OPTIONAL MATCH (t:ErTenant {er_id: $id})
WITH [t.er_format, t.er_state, datetime.realtime().epochMillis] AS tenant
OPTIONAL MATCH (s:Source {er_tenant: $tenant, source: $source})
WITH tenant, s, [(s)<-[:MENTIONED_IN]-(m WHERE m.name = $name OR m.mention = $mention) | m] AS mentions
RETURN tenant, EXISTS { MATCH (:ErKey {er_id: $key}) }, s.er_cast, COLLECT {
  UNWIND mentions AS m
  MATCH (m)<-[:EXTRACTED_FROM]-(e) WHERE e.er_summary IS NOT NULL
  RETURN [m {id: m.mention, .name, .type, .description, .context, .confidence, .aliases, .keys, .properties},
          e.er_id, e.er_summary]
}, any(m IN mentions WHERE m.mention = $mention)
