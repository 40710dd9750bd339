CYPHER 5
// Answers given in Cypher. Rejections come first, so that no chain of acceptances can bridge one.
MATCH (a)-[s:SAME_AS {er_tenant: $tenant}]->(b)
WHERE s.status IN ['accepted', 'rejected'] AND (s.status = 'accepted' OR s.er_verdict IS NULL)
WITH a, s, b ORDER BY s.status DESC, s.confidence DESC LIMIT $limit
RETURN collect([a.er_id, b.er_id, elementId(s), s.status, s.confidence, s.er_evidence, s.er_verdict,
                toStringOrNull(s.actor), toStringOrNull(s.note)])
