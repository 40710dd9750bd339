CYPHER 5
// A host's nodes without their vectors, each with a bounded sample of its chunks and its neighbours.
UNWIND $elements AS element
MATCH (n) WHERE elementId(n) = element AND n.er_id IS NULL
RETURN collect([element, labels(n), [k IN keys(n) WHERE NOT n[k] IS :: LIST<FLOAT> | [k, n[k]]],
  COLLECT {
    MATCH (n)-[r]-(chunk) WHERE type(r) = $provenance AND $chunk IN labels(chunk)
    RETURN elementId(chunk) LIMIT 3
  },
  COLLECT {
    MATCH (n)-[r]-(other)
    WHERE type(r) <> coalesce($provenance, '') AND other[$name] IS :: STRING NOT NULL
      AND none(l IN labels(other) WHERE l IN $excluded)
      AND ($optional OR all(l IN $labels WHERE l IN labels(other)))
    RETURN [coalesce(CASE WHEN $predicate IS NOT NULL THEN toStringOrNull(r[$predicate]) END, type(r)),
            startNode(r) = n, elementId(other), other[$name], labels(other),
            CASE WHEN $type IS NOT NULL THEN toStringOrNull(other[$type]) END]
    LIMIT 64
  }])
