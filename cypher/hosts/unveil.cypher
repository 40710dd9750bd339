CYPHER 5
// Takes the padding off these nodes, and gives the value of its own that each has again, if any.
UNWIND $elements AS element
MATCH (n) WHERE elementId(n) = element AND n[$property] = n.er_padded
WITH n, element, n.er_veiled AS own
SET n[$property] = own
REMOVE n.er_padded, n.er_veiled
RETURN collect([element, own])
