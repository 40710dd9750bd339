CYPHER 5
// Derived or shelved edges.
UNWIND $elements AS element
MATCH ()-[r]->() WHERE elementId(r) = element AND (r.er_predicate IS NOT NULL OR r:ER_SHELVED)
DELETE r
