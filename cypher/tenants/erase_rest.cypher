CYPHER 5
// Some of what is left of a tenant once its sources are gone. Each part has its own limit, or all of it
// would be read for every batch.
CALL () {
  MATCH (n:Entity {er_tenant: $tenant}) WHERE n.er_id IS NOT NULL RETURN n LIMIT $limit
  UNION ALL MATCH (n:Tombstone) WHERE n.er_id STARTS WITH $e AND n.er_tenant = $tenant RETURN n LIMIT $limit
  UNION ALL MATCH (n:ErRecord) WHERE n.er_id STARTS WITH $r AND n.er_tenant = $tenant RETURN n LIMIT $limit
  UNION ALL MATCH (n:ErKey) WHERE n.er_id STARTS WITH $k AND n.er_tenant = $tenant RETURN n LIMIT $limit
}
WITH n LIMIT $limit
DETACH DELETE n
RETURN count(*)
