CYPHER 5
// True if bytes are read as signed: these two vectors are then opposite.
RETURN vector.similarity.cosine($a, $b) < 0.01
