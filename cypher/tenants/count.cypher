CYPHER 5
// The figures of `stats`, nearly all from indexes alone.
RETURN
  COUNT { MATCH (s:Source {er_tenant: $tenant}) WHERE s.source IS NOT NULL } AS sources,
  COUNT { MATCH (m:Mention) WHERE m.er_id STARTS WITH $m } AS mentions,
  COUNT { MATCH (m:SetAside {er_tenant: $tenant}) WHERE m.er_id IS NOT NULL } AS set_aside,
  COUNT { MATCH (e:Entity {er_tenant: $tenant}) WHERE e.er_id IS NOT NULL } AS entities,
  COUNT { MATCH (t:Tombstone) WHERE t.er_id STARTS WITH $e AND t.er_fate IS NULL } AS tombstones,
  COUNT { MATCH ()-[:SAME_AS {er_tenant: $tenant, status: 'pending'}]->() } AS pending,
  COUNT { MATCH ()-[:SAME_AS {er_tenant: $tenant, status: 'rejected'}]->() } AS rejected,
  COUNT { MATCH (r:ErRecord {kind: 'merge', undone: false}) WHERE r.er_id STARTS WITH $r } AS merges,
  COUNT { MATCH (r:ErRecord:Verdict {undone: false}) WHERE r.er_id STARTS WITH $r } AS verdicts
