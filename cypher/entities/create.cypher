CYPHER 5
// Each row is [properties, further labels].
UNWIND $rows AS row
CREATE (e:Entity)
SET e = row[0], e:$(row[1])
