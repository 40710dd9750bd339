CYPHER 5
// The live entity of each of these nodes that has one.
UNWIND $elements AS element
MATCH (n) WHERE elementId(n) = element AND n.er_id IS NOT NULL
RETURN collect([element, CASE WHEN n:Tombstone THEN head([(n)-[:MERGED_INTO]->(e) | e.er_id]) ELSE n.er_id END])
