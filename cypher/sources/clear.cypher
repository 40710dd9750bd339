CYPHER 5
// What a source's new content writes afresh: its assertions, and its mentions that are set aside.
UNWIND $sources AS name
MATCH (s:Source {er_tenant: $tenant, source: name})
WITH [(s)<-[:MENTIONED_IN]-()-[a:ASSERTS WHERE a.er_at IS NOT NULL]->() | a] AS assertions,
     [(s)<-[:MENTIONED_IN]-(m:SetAside) | m] AS aside
FOREACH (a IN assertions | DELETE a)
FOREACH (m IN aside | DETACH DELETE m)
