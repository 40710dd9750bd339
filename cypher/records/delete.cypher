CYPHER 5
// Verdicts with a side that is gone. The label goes first: within one transaction, an index still
// finds a deleted node whose indexed property was set before.
UNWIND $ids AS id
MATCH (r:ErRecord {er_id: id})
REMOVE r:ErRecord
DETACH DELETE r
