CYPHER 5
// How well connected each entity is: its edges, other than to mentions, tombstones and the queue.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id})
RETURN collect([id, COUNT { (e)--() } - COUNT { (e)-[:EXTRACTED_FROM]->() }
                    - COUNT { (e)<-[:MERGED_INTO]-() } - COUNT { (e)-[:SAME_AS]-() }])
