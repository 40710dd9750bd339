CYPHER 5
// Each row is [a node's element id, that of the entity that it leads to or null].
UNWIND $rows AS row
MATCH (t) WHERE elementId(t) = row[0]
FOREACH (old IN [(t)-[r:MERGED_INTO WHERE r.er_tenant IS NOT NULL]->() | r] | DELETE old)
WITH t, row
MATCH (e) WHERE elementId(e) = row[1]
CREATE (t)-[:MERGED_INTO {er_tenant: $tenant}]->(e)
