CYPHER 5
// What candidates are matched on.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id}) WHERE e.er_tenant || '' = $tenant AND e.er_profile IS NOT NULL
RETURN collect([id, e.er_profile, e.er_centroid, e.er_vectors])
