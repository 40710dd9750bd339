CYPHER 5
// Entities as they stand, the user's labels and properties included.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id}) WHERE e.er_tenant || '' = $tenant
RETURN collect([id, elementId(e), labels(e), [k IN keys(e) WHERE NOT k STARTS WITH 'er_' | [k, e[k]]],
                e.er_owned, e.er_label, e.er_summary, e.er_vectors, e.er_origin])
