CYPHER 5
// The verdicts in force, of one actor or of all, the latest first.
MATCH (r:ErRecord:Verdict {undone: false})
WHERE r.er_id STARTS WITH $prefix AND r.er_tenant = $tenant AND ($actor IS NULL OR r.actor = $actor)
WITH r ORDER BY r.er_id DESC LIMIT $limit
RETURN collect(r {.*, at: null})
