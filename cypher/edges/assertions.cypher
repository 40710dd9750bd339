CYPHER 5
// What sources said about these entities, in terms of entities.
UNWIND $ids AS id
MATCH (:Entity {er_id: id})-[:EXTRACTED_FROM]->()-[a:ASSERTS]-()
WHERE a.er_at IS NOT NULL AND a.set_aside IS NULL
WITH DISTINCT a
WITH a, startNode(a) AS s, endNode(a) AS o
MATCH (s)<-[:EXTRACTED_FROM]-(subject WHERE subject.er_id IS NOT NULL)
MATCH (o)<-[:EXTRACTED_FROM]-(object WHERE object.er_id IS NOT NULL)
RETURN collect([subject.er_id, a.predicate, object.er_id, a.er_at, a.confidence, a.properties])
