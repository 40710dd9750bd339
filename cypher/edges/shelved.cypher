CYPHER 5
// The shelved edges of these entities, each with the ids that its ends were put on.
UNWIND $ids AS id
MATCH (:Entity {er_id: id})-[r:ER_SHELVED]-() WHERE r.er_shelved IS NOT NULL
WITH DISTINCT r
WITH r, startNode(r).er_id AS start, endNode(r).er_id AS end
RETURN collect([start, r.er_shelved, end, elementId(r), coalesce(r.er_start, start), coalesce(r.er_end, end),
                [k IN keys(r) WHERE NOT k STARTS WITH 'er_' | [k, r[k]]]])
