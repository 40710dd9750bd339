CYPHER 5
// Each row is [entity id, holds].
UNWIND $rows AS row
MATCH (e:Entity {er_id: row[0]})
SET e.er_holds = row[1]
