CYPHER 5
// Mentions without exactly one entity and source, nodes in the wrong tenant, and ids that lead nowhere.
CALL () {
  MATCH (m:Mention) WHERE m.er_id STARTS WITH $m AND m.er_tenant = $tenant
  WITH m, COUNT { (m)<-[:EXTRACTED_FROM]-(e:Entity) WHERE e.er_id IS NOT NULL } AS entities,
       COUNT { (m)-[:MENTIONED_IN]->(:Source {er_tenant: $tenant}) } AS sources
  WHERE entities <> 1 OR sources <> 1
  RETURN [1, m.er_id, 'belongs to ' + entities + ' live entities and ' + sources + ' sources'] AS fault
  UNION ALL
  MATCH (e:Entity {er_tenant: $tenant}) WHERE e.er_id IS NOT NULL AND NOT e.er_id STARTS WITH $e
  RETURN [CASE WHEN EXISTS { (e)-[:EXTRACTED_FROM]->(:Mention) } THEN 3 ELSE 1 END, e.er_id,
          'was not made in this tenant'] AS fault
  UNION ALL
  MATCH (e:Entity) WHERE e.er_id STARTS WITH $e AND coalesce(e.er_tenant, '') <> $tenant
    AND EXISTS { (e)-[:EXTRACTED_FROM]->(m) WHERE m.er_tenant = $tenant }
  RETURN [3, e.er_id, 'holds mentions of this tenant, but belongs to another'] AS fault
  UNION ALL
  MATCH (t:Tombstone) WHERE t.er_id STARTS WITH $e AND t.er_tenant = $tenant AND t.er_fate IS NULL
  WITH t WHERE t:Entity OR COUNT {
    (t)-[:MERGED_INTO]->(e) WHERE e.er_tenant = $tenant AND (e:Entity OR e.er_fate IS NOT NULL)
  } <> 1
  RETURN [4, t.er_id, 'is a tombstone that does not lead to exactly one entity'] AS fault
}
WITH fault LIMIT 100
RETURN collect(fault)
