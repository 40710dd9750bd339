CYPHER 5
// Ends every write transaction.
MATCH (t:ErTenant {er_id: $id}) USING INDEX t:ErTenant(er_id)
SET t.er_format = $format, t.er_state = $state, t.er_written = $token
