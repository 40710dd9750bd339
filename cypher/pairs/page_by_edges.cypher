CYPHER 5
// A page of the queue, the pairs with the most edges first. Edges count as in entities/degrees.
MATCH (a)-[s:SAME_AS {er_tenant: $tenant, status: 'pending'}]->(b)
WHERE ($type IS NULL OR $type IN [a.type, b.type]) AND ($id IS NULL OR $id IN [a.er_id, b.er_id])
WITH a, s, b,
     COUNT { (a)--() } - COUNT { (a)-[:EXTRACTED_FROM]->() }
     - COUNT { (a)<-[:MERGED_INTO]-() } - COUNT { (a)-[:SAME_AS]-() }
     + COUNT { (b)--() } - COUNT { (b)-[:EXTRACTED_FROM]->() }
     - COUNT { (b)<-[:MERGED_INTO]-() } - COUNT { (b)-[:SAME_AS]-() } AS edges
ORDER BY edges DESC, s.confidence DESC, a.er_id, b.er_id SKIP $offset LIMIT $limit
RETURN collect([a.er_id, b.er_id, elementId(s), s.status, s.confidence, s.er_evidence, s.er_verdict])
