CYPHER 5
// One index for each embedder, on a property of the same name. A sparse graph halves the cost of a write.
// The vectors are bytes already, so they are not quantised again.
CREATE VECTOR INDEX er_vector_name IF NOT EXISTS FOR (e:Entity) ON (e.er_vector_name)
OPTIONS {indexConfig: {
  `vector.dimensions`: $dimensions, `vector.similarity_function`: 'cosine',
  `vector.quantization.enabled`: false, `vector.hnsw.m`: 8, `vector.hnsw.ef_construction`: 32
}}
