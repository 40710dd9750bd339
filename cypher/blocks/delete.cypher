CYPHER 5
// Blocks that have become empty.
UNWIND $ids AS id
MATCH (k:ErKey {er_id: id}) USING INDEX k:ErKey(er_id)
DETACH DELETE k
