CYPHER 5
// The derived edges that start at these entities, whole.
UNWIND $ids AS id
MATCH (:Entity {er_id: id})-[r]->(b) WHERE r.er_predicate IS NOT NULL
RETURN collect([id, type(r), b.er_id, properties(r)])
