CYPHER 5
// Tells these nodes' edges whose they are once the ids are taken over: the host's follow its nodes to
// their passing ids, and our SAME_AS edges stay with the old ones. Each row is [element id, old id].
UNWIND $rows AS row
MATCH (n) WHERE elementId(n) = row[0]
MATCH (n)-[r]-() WHERE r.er_predicate IS NULL
WITH n, r, row[1] AS id, r:SAME_AS AND r.er_tenant IS NOT NULL AS isOurs
FOREACH (_ IN CASE WHEN startNode(r) = n AND (isOurs OR r.er_start IS NOT NULL) THEN [1] END |
  SET r.er_start = CASE WHEN isOurs THEN id ELSE coalesce($passing[r.er_start], r.er_start) END)
FOREACH (_ IN CASE WHEN endNode(r) = n AND (isOurs OR r.er_end IS NOT NULL) THEN [1] END |
  SET r.er_end = CASE WHEN isOurs THEN id ELSE coalesce($passing[r.er_end], r.er_end) END)
