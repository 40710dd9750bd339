CYPHER 5
// Each row is [element id, properties], for a derived or a shelved edge.
UNWIND $rows AS row
MATCH ()-[r]->() WHERE elementId(r) = row[0] AND (r.er_predicate IS NOT NULL OR r:ER_SHELVED)
SET r += row[1]
