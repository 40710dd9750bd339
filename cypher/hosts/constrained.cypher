CYPHER 5
// The labels that the host has put constraints on.
SHOW CONSTRAINTS YIELD name, entityType, labelsOrTypes
WHERE entityType = 'NODE' AND NOT name STARTS WITH 'er_'
RETURN collect(labelsOrTypes[0])
