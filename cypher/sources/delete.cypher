CYPHER 5
// Sources, with whatever mentions they still have.
UNWIND $sources AS name
MATCH (s:Source {er_tenant: $tenant, source: name})
WITH s, [(s)<-[:MENTIONED_IN]-(m:Mention|SetAside WHERE m.er_id IS NOT NULL) | m] AS mentions
FOREACH (m IN mentions | DETACH DELETE m)
DETACH DELETE s
RETURN sum(size(mentions))
