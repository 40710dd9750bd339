CYPHER 5
// Each row is [element id, properties]. The first SET locks the edge, so the status read is the latest.
UNWIND $rows AS row
MATCH ()-[s:SAME_AS]->() WHERE elementId(s) = row[0]
SET s.er_tenant = $tenant
WITH s, row WHERE s.status = 'pending'
SET s += row[1]
