CYPHER 5
// Each row is [start, end, properties].
UNWIND $rows AS row
MATCH (a:Entity {er_id: row[0]}) USING INDEX a:Entity(er_id)
MATCH (b:Entity {er_id: row[1]}) USING INDEX b:Entity(er_id)
CREATE (a)-[s:SAME_AS]->(b)
SET s = row[2], s.er_tenant = $tenant
