CYPHER 5
// The tenants that have a source with this prefix.
MATCH (t:ErTenant)
WHERE EXISTS { MATCH (s:Source {er_tenant: t.er_tenant}) WHERE s.source STARTS WITH $prefix }
RETURN collect(t.er_tenant)
