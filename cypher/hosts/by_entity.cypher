CYPHER 5
// The mentions, from sources with a prefix, of the entities that these sources mention: an entity at a
// time, so that a large family is read once and not for each of its sources.
UNWIND $sources AS name
MATCH (s:Source {er_tenant: $tenant, source: name})
CALL (s) { MATCH (s)<-[:MENTIONED_IN]-()<-[:EXTRACTED_FROM]-(e) WHERE e.er_summary IS NOT NULL RETURN e }
WITH DISTINCT e
CALL (e) { MATCH (e)-[:EXTRACTED_FROM]->(m) WHERE m.er_reading IS NOT NULL RETURN m }
WITH e, m WHERE m.source || '' STARTS WITH $prefix
WITH e, m LIMIT $limit
OPTIONAL MATCH (t:Tombstone {er_id: m.er_home})
RETURN collect([m.er_id, e.er_id, m.er_reading, m.source, m.mention, CASE WHEN t IS NOT NULL THEN
  {entity: e.er_id, name: toString(e.name), other: t.er_id, other_name: m.name, event: t.er_event} END])
