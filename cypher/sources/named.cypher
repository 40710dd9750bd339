CYPHER 5
// All that a repeated `resolve` needs, in one round trip.
MATCH (t:ErTenant {er_id: $id})
RETURN t.er_format, t.er_state, COLLECT {
  MATCH (s:Source {er_tenant: $tenant, source: $source})
  CALL (s) {
    MATCH (s)<-[:MENTIONED_IN]-(m {name: $name})<-[:EXTRACTED_FROM]-(e) WHERE e.er_summary IS NOT NULL
    RETURN m, e
  }
  RETURN [m {id: m.mention, .name, .type, .description, .context, .confidence, .aliases, .keys, .properties},
          e.er_id, e.er_summary]
}
