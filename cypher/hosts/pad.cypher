CYPHER 5
// Gives our nodes of these sources a property that the host's code expects on all that it reaches.
UNWIND $sources AS name
MATCH (s:Source {er_tenant: $tenant, source: name})
FOREACH (n IN [s] + [(s)<-[:MENTIONED_IN]-(m) | m] | SET n[$property] = n.er_id)
