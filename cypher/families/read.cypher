CYPHER 5
// Entities, live or withdrawn, and the tombstones that lead to them.
UNWIND $ids AS id
OPTIONAL MATCH (live:Entity {er_id: id})
OPTIONAL MATCH (gone:Tombstone {er_id: id})
WITH id, coalesce(live, gone) AS root WHERE root.er_tenant = $tenant
WITH id, root, CASE WHEN $lendersOnly AND root.er_borrowed IS NULL THEN []
                    ELSE [(root)<-[:MERGED_INTO]-(t:Tombstone WHERE t.er_id IS NOT NULL) | t] END AS dead
WITH id, root, dead, COLLECT { UNWIND dead AS t WITH t WHERE $lendersOnly RETURN DISTINCT t.er_parent } AS parents
UNWIND [root] + [t IN dead WHERE NOT $lendersOnly OR root.er_borrowed CONTAINS t.er_id OR t.er_id IN parents] AS e
RETURN collect([e.er_id, elementId(e), labels(e), [k IN keys(e) WHERE NOT k STARTS WITH 'er_' | [k, e[k]]],
                e.er_owned, e.er_label, e.er_summary, e.er_vectors,
                id, e.er_parent, e.er_event, e.er_labels, e.er_borrowed, e.er_origin])
