CYPHER 5
// Whole documents, as they were handed in, with where each mention is.
UNWIND $sources AS name
MATCH (s:Source {er_tenant: $tenant, source: name})
WITH s, [(s)<-[:MENTIONED_IN]-(m:Mention|SetAside WHERE m.er_id IS NOT NULL) | m] AS mentions
RETURN collect([s.source, s.er_id, s.er_digest, s.observed_at, s.url, s.er_cast,
  [m IN mentions | [m.er_id,
    m {id: m.mention, .name, .type, .description, .context, .confidence, .aliases, .keys, .properties},
    head([(m)<-[:EXTRACTED_FROM]-(e WHERE e.er_summary IS NOT NULL) | e.er_id]),
    m.er_reading, m.er_vector IS NOT NULL]],
  COLLECT {
    UNWIND mentions AS m
    MATCH (m)-[a:ASSERTS]->(o) WHERE a.er_at IS NOT NULL
    RETURN [m.mention, a.predicate, o.mention, a.confidence, a.properties, a.set_aside]
  }])
