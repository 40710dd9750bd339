CYPHER 5
// Users' own queries do not take the tenant's lock. Writing to a node makes them wait for this transaction.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id})
SET e.er_lock = true
REMOVE e.er_lock
