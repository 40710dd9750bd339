CYPHER 5
// Setting a property takes the lock. The state is read after that, so it is the last writer's.
MERGE (t:ErTenant {er_id: $id})
SET t.er_lock = $token, t.er_tenant = $tenant
RETURN t.er_format, t.er_state, datetime.realtime().epochMillis,
       EXISTS { MATCH (:Entity {er_unembedded: $tenant}) }
