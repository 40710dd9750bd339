CYPHER 5
// The start of each chunk's text, its other short properties, and the names of what it mentions.
UNWIND $elements AS element
MATCH (chunk) WHERE elementId(chunk) = element
RETURN collect([element, left(toStringOrNull(chunk[$text]), 20000),
  [k IN keys(chunk) WHERE k <> $text AND size(toStringOrNull(chunk[k])) <= 1000 | [k, chunk[k]]],
  COLLECT {
    MATCH (chunk)-[r]-(n) WHERE type(r) = $provenance AND n[$name] IS :: STRING NOT NULL
    RETURN left(n[$name], 1000) LIMIT 1000
  }])
