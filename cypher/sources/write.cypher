CYPHER 5
// Each row is [name, time, properties, new mentions, mentions set aside, kept mentions, assertions].
// A new mention is [properties, entity id]. An assertion is [subject, object, properties], its ends being
// places in the three lists of mentions, end to end.
UNWIND $rows AS row
MERGE (s:Source {er_tenant: $tenant, source: row[0]})
WITH row, s, {er_tenant: $tenant, source: row[0], observed_at: datetime(row[1])} AS shared
FOREACH (_ IN CASE WHEN row[2].er_id IS NULL THEN [] ELSE [1] END | SET s += row[2], s += shared)
WITH row, s, shared
CALL (row, s, shared) {
  UNWIND row[3] AS new
  MATCH (e:Entity {er_id: new[1]}) USING INDEX e:Entity(er_id)
  CREATE (e)-[:EXTRACTED_FROM]->(m:Mention)-[:MENTIONED_IN]->(s)
  SET m = new[0], m += shared
  RETURN collect(m) AS created
}
CALL (row, s, shared) {
  UNWIND row[4] AS properties
  CREATE (m:SetAside)-[:MENTIONED_IN]->(s)
  SET m = properties, m += shared
  RETURN collect(m) AS aside
}
CALL (row) {
  UNWIND row[5] AS properties
  MATCH (m:Mention {er_id: properties.er_id}) USING INDEX m:Mention(er_id)
  SET m += properties, m.observed_at = datetime(properties.observed_at)
  RETURN collect(m) AS kept
}
WITH row, created + aside + kept AS mentions
UNWIND row[6] AS assertion
WITH mentions[assertion[0]] AS subject, mentions[assertion[1]] AS object, assertion[2] AS properties
CREATE (subject)-[a:ASSERTS]->(object)
SET a = properties
