CYPHER 5
// The derived and shelved edges from the first entity of each pair to the second, looked for from the end
// that has fewer edges to look through.
UNWIND $pairs AS pair
MATCH (a:Entity {er_id: pair[0]})
MATCH (b:Entity {er_id: pair[1]})
UNWIND CASE WHEN COUNT { (a)-->() } < COUNT { (b)<--() }
  THEN [(a)-[r]->(other) WHERE other = b | r]
  ELSE [(b)<-[r]-(other) WHERE other = a | r] END AS edge
WITH pair, edge WHERE edge.er_predicate IS NOT NULL OR edge:ER_SHELVED
RETURN collect([pair[0], edge.er_predicate, pair[1], elementId(edge), edge.er_summary, edge.er_homes,
                [k IN keys(edge) WHERE NOT (k IN $fixed OR k STARTS WITH 'er_') | [k, edge[k]]]])
