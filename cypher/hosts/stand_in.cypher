CYPHER 5
// A node of our own takes over the id, and the place in its family, of each host's node.
// Each row is [element id, the id that the host's node has until it is stripped].
UNWIND $rows AS row
MATCH (host) WHERE elementId(host) = row[0]
WITH host, row, CASE WHEN host:Tombstone THEN 'Tombstone' ELSE 'Entity' END AS label,
     host {.er_id, .er_tenant, .er_parent, .er_event, .er_summary, .er_profile, .er_centroid, .er_vectors,
           .er_holds, er_stand_in: true} AS ours
SET host.er_id = row[1]
CREATE (n:$(label))
SET n = ours
RETURN collect([n.er_id, elementId(n)])
