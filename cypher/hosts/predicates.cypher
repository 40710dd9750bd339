CYPHER 5
// The types of the host's edges between each pair of entities.
UNWIND $pairs AS pair
MATCH (a:Entity {er_id: pair[0]})
MATCH (b:Entity {er_id: pair[1]}) WHERE coalesce(a.er_origin, b.er_origin) IS NOT NULL
MATCH (a)-[r]-(b) WHERE r.er_predicate IS NULL AND r.er_tenant IS NULL
RETURN collect(DISTINCT [pair[0], pair[1], type(r)])
