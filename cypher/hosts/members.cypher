CYPHER 5
// The ids of these sources' mentions, by their ids there.
UNWIND $sources AS name
MATCH (s:Source {er_tenant: $tenant, source: name})
CALL (s) { MATCH (s)<-[:MENTIONED_IN]-(m) RETURN m }
RETURN collect([m.mention, m.er_id])
