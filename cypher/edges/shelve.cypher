CYPHER 5
// Each row is [start, end, properties]. Merges and splits move such an edge as they do a user's own.
UNWIND $rows AS row
MATCH (a:Entity {er_id: row[0]})
MATCH (b:Entity {er_id: row[1]})
CREATE (a)-[r:ER_SHELVED]->(b)
SET r = row[2], r.er_start = nullIf(row[2].er_start, row[0]), r.er_end = nullIf(row[2].er_end, row[1])
