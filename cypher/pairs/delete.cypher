CYPHER 5
// Each row is [element id, status]. The SET locks the edge, so an answer given meanwhile is seen and kept.
UNWIND $rows AS row
MATCH ()-[s:SAME_AS]->() WHERE elementId(s) = row[0]
SET s.er_tenant = $tenant
WITH s, row WHERE s.status = row[1]
DELETE s
