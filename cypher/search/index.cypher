CYPHER 5
// The nearest entities by the index, fetching more the smaller the tenant's share of it is.
// The answer is null where other tenants filled all that was fetched.
MATCH (any:Entity)
WITH count(any) AS total
WITH toInteger(ceil(2.0 * $limit * total / $entities)) AS wanted
WITH CASE WHEN wanted > $most THEN $most WHEN wanted < $limit THEN $limit ELSE wanted END AS fetched
UNWIND $vectors AS vector
CALL (vector, fetched) {
  CALL db.index.vector.queryNodes($index, fetched, vector) YIELD node, score
  WITH node, score WHERE score >= $least
  RETURN count(*) AS near, collect(CASE WHEN node.er_tenant = $tenant THEN node.er_id END) AS own
}
WITH collect({ids: CASE WHEN near < fetched OR size(own) >= $limit THEN own[..$limit] END}) AS answers
RETURN [answer IN answers | answer.ids]
