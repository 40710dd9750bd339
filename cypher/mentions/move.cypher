CYPHER 5
// Each row is [entity id, mentions], and each mention [id, home]. A home is stored only where it differs.
UNWIND $rows AS row
MATCH (e:Entity {er_id: row[0]})
UNWIND row[1] AS moved
MATCH (m:Mention {er_id: moved[0]})
SET m.er_home = nullIf(moved[1], row[0])
FOREACH (old IN [(m)<-[r:EXTRACTED_FROM]-(from WHERE from.er_id IS NOT NULL) | r] | DELETE old)
CREATE (e)-[:EXTRACTED_FROM]->(m)
