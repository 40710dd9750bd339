CYPHER 5
// Each row holds an er_id and the properties to set.
UNWIND $rows AS row
MATCH (m:Mention {er_id: row.er_id})
SET m += row
