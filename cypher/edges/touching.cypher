CYPHER 5
// The derived edges of these entities.
UNWIND $ids AS id
MATCH (:Entity {er_id: id})-[r]-() WHERE r.er_predicate IS NOT NULL
WITH DISTINCT r
RETURN collect([startNode(r).er_id, r.er_predicate, endNode(r).er_id, elementId(r), r.er_summary, r.er_homes,
                [k IN keys(r) WHERE NOT (k IN $fixed OR k STARTS WITH 'er_') | [k, r[k]]]])
