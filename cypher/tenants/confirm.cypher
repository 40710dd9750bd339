CYPHER 5
// Takes the lock for a draft, and gives a row only if all that it read still stands: nobody else has written,
// and no element id was reused after a deletion by hand. The draft's writes run before the last line.
MATCH (t:ErTenant {er_id: $id}) USING INDEX t:ErTenant(er_id)
SET t.er_lock = $token
WITH t WHERE t.er_written = $seen
  AND COUNT { UNWIND $nodes AS node MATCH (e) WHERE elementId(e) = node AND e.er_tenant = $tenant } = size($nodes)
  AND COUNT { UNWIND $edges AS edge MATCH (a)-[r]->() WHERE elementId(r) = edge
              AND r.er_predicate IS NOT NULL AND a.er_tenant = $tenant } = size($edges)
RETURN true
