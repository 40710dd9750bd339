CYPHER 5
// What keeps `dream` from redoing what was taken back.
UNWIND $ids AS id
MATCH (e:Entity {er_id: id}) WHERE e.er_holds IS NOT NULL
RETURN collect([id, e.er_holds])
