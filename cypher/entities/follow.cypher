CYPHER 5
// Where each id leads: to a live entity, or to a tombstone with a fate.
UNWIND $ids AS id
OPTIONAL MATCH (live:Entity {er_id: id})
OPTIONAL MATCH (t:Tombstone {er_id: id})
OPTIONAL MATCH (t)-[:MERGED_INTO]->(survivor WHERE survivor.er_id IS NOT NULL)
WITH id, coalesce(live, survivor, t) AS e
WHERE e.er_tenant = $tenant
RETURN collect([id, e.er_id, e.er_summary, e.er_fate])
