CYPHER 5
// The lock of a tenant that has no node yet. Of two writers at once, the constraint makes one start again.
CREATE (:ErTenant {er_id: $id, er_tenant: $tenant})
RETURN null AS format, null AS state, datetime.realtime().epochMillis, false
