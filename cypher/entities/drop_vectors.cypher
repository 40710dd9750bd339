CYPHER 5
// Takes entities out of the vector index of every embedder.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id})
FOREACH (name IN [k IN keys(e) WHERE k STARTS WITH 'er_vector_'] | REMOVE e[name])
