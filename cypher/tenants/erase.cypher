CYPHER 5
// The last step of forgetting a tenant.
MATCH (t:ErTenant {er_id: $id})
DETACH DELETE t
