CYPHER 5
// The indexes that are ready, those behind constraints included.
SHOW INDEXES YIELD name, state WHERE state = 'ONLINE' RETURN name
