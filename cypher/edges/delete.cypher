CYPHER 5
// Derived edges that no assertion supports any more.
UNWIND $elements AS element
MATCH ()-[r]->() WHERE elementId(r) = element
DELETE r
