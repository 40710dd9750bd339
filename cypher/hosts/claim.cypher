CYPHER 5
// Locks nodes, and gives those that nobody has adopted or renamed since they were read.
// Each row is [element id, name].
UNWIND $rows AS row
MATCH (n) WHERE elementId(n) = row[0]
SET n.er_lock = true
REMOVE n.er_lock
WITH n, row WHERE n.er_id IS NULL AND n[$name] = row[1]
RETURN collect(row[0])
