CYPHER 5
// Takes all that is ours off a host's nodes. Each row is [element id, labels to remove].
UNWIND $rows AS row
MATCH (n) WHERE elementId(n) = row[0]
FOREACH (r IN COLLECT { MATCH (n)-[r]-() WHERE r.er_predicate IS NOT NULL RETURN DISTINCT r } | DELETE r)
WITH n, row, coalesce(n.er_owned, []) + [k IN keys(n) WHERE k STARTS WITH 'er_'] AS ours
REMOVE n:$(row[1])
FOREACH (name IN ours | REMOVE n[name])
