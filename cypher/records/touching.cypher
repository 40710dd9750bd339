CYPHER 5
// Audit records about these entities, of these kinds or of any.
UNWIND $ids AS id
CALL (id) {
  MATCH (r:ErRecord {er_left: id}) RETURN r
  UNION ALL
  MATCH (r:ErRecord {er_right: id}) RETURN r
}
WITH DISTINCT r WHERE r.er_tenant = $tenant AND ($kinds IS NULL OR r.kind IN $kinds)
RETURN collect(r {.*, at: null})
