CYPHER 5
// A page of the queue. An entity's rivals follow its most confident pair.
MATCH (a)-[s:SAME_AS {er_tenant: $tenant, status: 'pending'}]->(b)
WHERE $type IS NULL OR $type IN [a.type, b.type]
WITH a, max(s.confidence) AS best, collect(s) AS rivals
ORDER BY best DESC, a.er_id LIMIT $offset + $limit
UNWIND rivals AS s
WITH a, s, endNode(s) AS b, best ORDER BY best DESC, a.er_id, s.confidence DESC, b.er_id
SKIP $offset LIMIT $limit
RETURN collect([a.er_id, b.er_id, elementId(s), s.status, s.confidence, s.er_evidence, s.er_verdict])
