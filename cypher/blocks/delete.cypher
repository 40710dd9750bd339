CYPHER 5
// Blocks that have become empty.
UNWIND $ids AS id
MATCH (k:ErKey {er_id: id})
DETACH DELETE k
