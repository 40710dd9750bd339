CYPHER 5
// Each row is [start, relationship type, end, properties, first seen, last seen], times in microseconds.
UNWIND $rows AS row
MATCH (a:Entity {er_id: row[0]}) USING INDEX a:Entity(er_id)
MATCH (b:Entity {er_id: row[2]}) USING INDEX b:Entity(er_id)
CREATE (a)-[r:$(row[1])]->(b)
SET r = row[3],
    r.first_seen = datetime.fromEpoch(row[4] / 1000000, row[4] % 1000000 * 1000),
    r.last_seen = datetime.fromEpoch(row[5] / 1000000, row[5] % 1000000 * 1000)
