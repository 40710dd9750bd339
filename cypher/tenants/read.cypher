CYPHER 5
// The tenant's storage format and state, without its lock.
MATCH (t:ErTenant {er_id: $id})
RETURN t.er_format, t.er_state, datetime.realtime().epochMillis
