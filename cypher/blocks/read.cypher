CYPHER 5
// Blocks by the digests of their keys, which include the tenant.
UNWIND $ids AS id
MATCH (k:ErKey {er_id: id})
RETURN collect([id, k.er_count, k.er_entities])
