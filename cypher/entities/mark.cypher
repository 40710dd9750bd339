CYPHER 5
// Sets or clears the mark for `dream`.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id})
SET e.er_marked = CASE WHEN $marked THEN id END
