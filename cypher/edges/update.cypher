CYPHER 5
// Each row is [element id, properties, first seen, last seen].
UNWIND $rows AS row
MATCH ()-[r]->() WHERE elementId(r) = row[0] AND r.er_predicate IS NOT NULL
SET r += row[1],
    r.first_seen = datetime.fromEpoch(row[2] / 1000000, row[2] % 1000000 * 1000),
    r.last_seen = datetime.fromEpoch(row[3] / 1000000, row[3] % 1000000 * 1000)
