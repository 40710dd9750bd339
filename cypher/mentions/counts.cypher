CYPHER 5
// How many mentions each entity has.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id})
RETURN collect([id, COUNT { (e)-[:EXTRACTED_FROM]->() }])
