CYPHER 5
// Entities by a Lucene query on their names. The index holds all tenants, so its score only picks the sample.
CALL db.index.fulltext.queryNodes('er_names', $words) YIELD node AS e
WHERE e.er_tenant = $tenant AND e.er_summary IS NOT NULL
WITH e LIMIT 20 * $limit
WITH e, [name IN [e.name] + coalesce(e.aliases, []) | toLower(toStringOrNull(name))] AS names
ORDER BY toLower($text) IN names DESC, any(name IN names WHERE name STARTS WITH toLower($text)) DESC,
         COUNT { (e)-[:EXTRACTED_FROM]->() } DESC, e.er_id
LIMIT $limit
RETURN collect([e.er_id, e.er_summary])
