CYPHER 5
// A page of one entity's pending pairs.
MATCH (:Entity {er_id: $id})-[s:SAME_AS]-() WHERE s.er_tenant || '' = $tenant AND s.status = 'pending'
WITH s, startNode(s) AS a, endNode(s) AS b
WHERE $type IS NULL OR $type IN [a.type, b.type]
WITH a, s, b ORDER BY s.confidence DESC, a.er_id, b.er_id SKIP $offset LIMIT $limit
RETURN collect([a.er_id, b.er_id, elementId(s), s.status, s.confidence, s.er_evidence, s.er_verdict])
