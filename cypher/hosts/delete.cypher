CYPHER 5
// A host's nodes, where the user asked for that.
UNWIND $elements AS element
MATCH (n) WHERE elementId(n) = element
DETACH DELETE n
