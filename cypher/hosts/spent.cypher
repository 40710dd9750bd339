CYPHER 5
// Those of these sources that have no mention left in any entity.
UNWIND $sources AS name
MATCH (s:Source {er_tenant: $tenant, source: name})
WHERE NOT EXISTS { (s)<-[:MENTIONED_IN]-()<-[:EXTRACTED_FROM]-(e) WHERE e.er_summary IS NOT NULL }
RETURN collect(name)
