CYPHER 5
// Each row is [element id, properties, labels to remove, labels to add], for an entity or a tombstone.
UNWIND $rows AS row
MATCH (e) WHERE elementId(e) = row[0]
REMOVE e:$(row[2])
SET e += row[1], e:$(row[3])
