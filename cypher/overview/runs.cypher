CYPHER 5
// The latest runs that merged or detached something.
MATCH (r:ErRecord) WHERE r.run STARTS WITH $prefix AND r.er_tenant = $tenant AND r.kind IN ['merge', 'split']
WITH r.run AS id, count(CASE r.kind WHEN 'merge' THEN 1 END) AS merged,
     count(CASE r.kind WHEN 'split' THEN 1 END) AS detached, count(CASE WHEN r.undone THEN 1 END) AS undone
ORDER BY id DESC LIMIT $limit
RETURN collect({id: id, merged: merged, detached: detached, undone: undone})
