CYPHER 5
// Deletes withdrawn families that only stood in for a host's nodes and hold nothing of a user's.
UNWIND $ids AS id
MATCH (root:Tombstone {er_id: id}) WHERE root.er_fate IS NOT NULL
WITH [root] + [(root)<-[:MERGED_INTO]-(t) | t] AS family
WHERE all(n IN family WHERE n.er_stand_in AND all(k IN keys(n) WHERE k STARTS WITH 'er_' OR n[k] = n.er_padded)
                        AND NOT EXISTS { (n)-[r]-() WHERE r.er_tenant IS NULL })
UNWIND family AS n
WITH n, n.er_id AS id
REMOVE n:Tombstone
DETACH DELETE n
RETURN collect(id)
