CYPHER 5
// Every node of the profile that is not ours, with its group, its first chunk and its degree.
// It is streamed, so that the server holds no list. Labels and property names are only ever values.
WITH $optional AND EXISTS { MATCH (n) WHERE all(l IN $labels WHERE l IN labels(n)) } AS someAreLabelled
MATCH (n) WHERE n.er_id IS NULL AND none(l IN labels(n) WHERE l IN $excluded)
WITH n, someAreLabelled, all(l IN $labels WHERE l IN labels(n)) AS isLabelled
WHERE isLabelled OR ($optional AND n[$name] IS :: STRING NOT NULL)
WITH n, someAreLabelled, isLabelled, head(COLLECT {
  MATCH (n)-[r]-(chunk) WHERE type(r) = $provenance AND $chunk IN labels(chunk)
  WITH elementId(chunk) AS id LIMIT 100
  RETURN id ORDER BY size(id), id LIMIT 1
}) AS chunk
WHERE isLabelled OR chunk IS NOT NULL OR NOT someAreLabelled
RETURN elementId(n), CASE WHEN $group IS NOT NULL THEN n[$group] END, chunk, COUNT { (n)--() }
