CYPHER 5
// Our SAME_AS edges on these entities. Other tools' edges have no er_tenant.
UNWIND $ids AS id
MATCH (:Entity {er_id: id})-[s:SAME_AS]-() WHERE s.er_tenant || '' = $tenant
WITH DISTINCT s
RETURN collect([startNode(s).er_id, endNode(s).er_id, elementId(s), s.status, s.confidence,
                s.er_evidence, s.er_verdict])
