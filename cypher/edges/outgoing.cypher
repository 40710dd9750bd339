CYPHER 5
// The derived edges that start at these entities, whole. The driver reads microseconds far faster than times.
UNWIND $ids AS id
MATCH (:Entity {er_id: id})-[r]->(b) WHERE r.er_predicate IS NOT NULL
WITH id, r, b, [at IN [r.first_seen, r.last_seen] |
                CASE WHEN at IS :: ZONED DATETIME THEN at.epochSeconds * 1000000 + at.microsecond END] AS seen
RETURN collect([id, type(r), b.er_id, r {.*, first_seen: seen[0], last_seen: seen[1]}])
