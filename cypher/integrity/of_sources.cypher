CYPHER 5
// Mentions and assertions of these sources that cross tenants.
UNWIND $sources AS name
MATCH (:Source {er_tenant: $tenant, source: name})<-[:MENTIONED_IN]-(m) WHERE m.er_id IS NOT NULL
WITH m WHERE m.er_tenant <> $tenant OR EXISTS { (m)-[:ASSERTS]-(other) WHERE other.er_tenant <> $tenant }
RETURN collect([3, m.er_id, 'is, or asserts something of, a mention of another tenant'])
