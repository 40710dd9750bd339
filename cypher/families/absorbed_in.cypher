CYPHER 5
// The tombstone that a merge made.
MATCH (t:Tombstone {er_event: $event}) WHERE t.er_tenant = $tenant
RETURN collect(t.er_id)
