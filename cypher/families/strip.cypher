CYPHER 5
// All that stays of a forgotten entity is a tombstone with its id.
UNWIND $elements AS element
MATCH (e) WHERE elementId(e) = element
WITH e, e.er_id AS id
DETACH DELETE e
CREATE (:Tombstone {er_id: id, er_tenant: $tenant, er_fate: 'forgotten'})
