CYPHER 5
// Waits for an index over existing data to fill.
CALL db.awaitIndex($name, 3600)
