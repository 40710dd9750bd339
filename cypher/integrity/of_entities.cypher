CYPHER 5
// Faults around these entities.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id})
CALL (e) {
  MATCH (e)-[r]-(other)
  WHERE (r.er_predicate IS NOT NULL OR r.er_tenant IS NOT NULL
         OR (r:EXTRACTED_FROM AND other.er_reading IS NOT NULL))
    AND (coalesce(other.er_tenant, '') <> $tenant OR r.er_tenant <> $tenant)
  RETURN 3 AS invariant, 'has a ' + type(r) + ' edge that leaves its tenant' AS problem
  UNION
  MATCH (e)-[:SAME_AS]-(other) WHERE other.er_tenant <> $tenant
  RETURN 3 AS invariant, 'has a SAME_AS edge that leaves its tenant' AS problem
  UNION
  MATCH (e)-[r]-(other:!Entity)
  WHERE r.er_predicate IS NOT NULL OR (r:SAME_AS AND r.er_tenant IS NOT NULL AND r.status = 'pending')
  RETURN 2 AS invariant, 'has a ' + type(r) + ' edge to something that is no live entity' AS problem
}
RETURN collect([invariant, id, problem])
