CYPHER 5
// The nodes of these sources that are tombstones, each with its entity and the merge that made it one.
UNWIND $sources AS name
MATCH (s:Source {er_tenant: $tenant, source: name})
CALL (s) { MATCH (s)<-[:MENTIONED_IN]-(m)<-[:EXTRACTED_FROM]-(e) WHERE m.er_home IS NOT NULL RETURN m, e }
MATCH (t:Tombstone {er_id: m.er_home})
RETURN collect({entity: e.er_id, name: toString(e.name), other: t.er_id, other_name: m.name, event: t.er_event})
