CYPHER 5
// Recreates each edge that is not ours between the entities that its ends now belong to. An end that is
// away from the entity that the user put it on notes that entity's id, in er_start or er_end.
// A SAME_AS that a reviewer has answered counts as the user's until a verdict is made of it.
UNWIND $holders AS element
MATCH (holder) WHERE elementId(holder) = element
MATCH (holder)-[r]-()
WHERE r.er_predicate IS NULL
  AND NOT (r:EXTRACTED_FROM AND startNode(r).er_id IS NOT NULL AND endNode(r).er_reading IS NOT NULL)
  AND NOT (r:MERGED_INTO AND r.er_tenant IS NOT NULL)
WITH DISTINCT r
WITH r, elementId(startNode(r)) AS start, elementId(endNode(r)) AS end,
     coalesce(r.er_start, startNode(r).er_id) AS startHome, coalesce(r.er_end, endNode(r).er_id) AS endHome
WITH r, start, end, startHome, endHome, type(r) AS type, properties(r) AS properties,
     coalesce($roots[startHome], start) AS newStart, coalesce($roots[endHome], end) AS newEnd
WHERE newStart <> start OR newEnd <> end
DELETE r
WITH type, properties, startHome, endHome, newStart, newEnd
MATCH (a) WHERE elementId(a) = newStart
MATCH (b) WHERE elementId(b) = newEnd
CREATE (a)-[moved:$(type)]->(b)
SET moved = properties, moved.er_start = nullIf(startHome, a.er_id), moved.er_end = nullIf(endHome, b.er_id)
// Each of $ends is a host's [key of a node, property of an edge that repeats its start's, and its end's].
FOREACH (side IN COLLECT {
  UNWIND $ends AS e
  UNWIND [[e[1], 'er_start_was', moved.er_start, a[e[0]]], [e[2], 'er_end_was', moved.er_end, b[e[0]]]] AS s
  WITH s, coalesce(properties[s[1]], properties[s[0]]) AS was WHERE was IS NOT NULL
  RETURN s[..2] + CASE WHEN s[2] IS NULL THEN [was, null] ELSE [coalesce(s[3], was), was] END
} | SET moved[side[0]] = side[2], moved[side[1]] = side[3])
