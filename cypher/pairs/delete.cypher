CYPHER 5
// Each row is [element id, status]. The SET locks the edge, so an answer given meanwhile is seen and kept.
// The status goes first, or the index would go on finding the deleted edge within this transaction.
UNWIND $rows AS row
MATCH ()-[s:SAME_AS]->() WHERE elementId(s) = row[0]
SET s.er_tenant = $tenant
WITH s, row WHERE s.status = row[1]
REMOVE s.status
DELETE s
