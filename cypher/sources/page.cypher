CYPHER 5
// Sources in order of name, each with its number of mentions.
MATCH (s:Source {er_tenant: $tenant}) WHERE s.source >= $start
WITH s ORDER BY s.er_tenant, s.source LIMIT $limit + 1
WITH s WHERE s.source STARTS WITH $prefix AND s.source <> coalesce($after, '')
RETURN collect([s.source, COUNT { (s)<-[:MENTIONED_IN]-() }])
