CYPHER 5
// Pads these entities and tombstones, but no live node of the host's. A tombstone's own value is put aside.
UNWIND $elements AS element
MATCH (n) WHERE elementId(n) = element AND (n:Tombstone OR (n.er_origin IS NULL AND n[$property] IS NULL))
SET n.er_veiled = n[$property]
SET n[$property] = n.er_id, n.er_padded = n.er_id
