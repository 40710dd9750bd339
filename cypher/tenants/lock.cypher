CYPHER 5
// Setting a property takes the lock. The state is read after that, so it is the last writer's.
// MERGE would hold a lock on the index while it waits, which a writer that erases the node needs.
MATCH (t:ErTenant {er_id: $id})
SET t.er_lock = $token
// If that writer did erase it, the SET does nothing and the node has no properties.
WITH t WHERE t.er_tenant IS NOT NULL
RETURN t.er_format, t.er_state, datetime.realtime().epochMillis,
       EXISTS { MATCH (e:Entity {er_unembedded: $tenant}) WHERE e.er_id IS NOT NULL }
