CYPHER 5
// Every constraint and index but the vector indexes. Each statement runs on its own.
CREATE CONSTRAINT er_tenant_id IF NOT EXISTS FOR (n:ErTenant) REQUIRE n.er_id IS UNIQUE;
CYPHER 5 CREATE CONSTRAINT er_entity_id IF NOT EXISTS FOR (n:Entity) REQUIRE n.er_id IS UNIQUE;
CYPHER 5 CREATE CONSTRAINT er_mention_id IF NOT EXISTS FOR (n:Mention) REQUIRE n.er_id IS UNIQUE;
CYPHER 5 CREATE CONSTRAINT er_tombstone_id IF NOT EXISTS FOR (n:Tombstone) REQUIRE n.er_id IS UNIQUE;
CYPHER 5 CREATE CONSTRAINT er_key_id IF NOT EXISTS FOR (n:ErKey) REQUIRE n.er_id IS UNIQUE;
CYPHER 5 CREATE CONSTRAINT er_record_id IF NOT EXISTS FOR (n:ErRecord) REQUIRE n.er_id IS UNIQUE;
CYPHER 5 CREATE CONSTRAINT er_source IF NOT EXISTS FOR (n:Source) REQUIRE (n.er_tenant, n.source) IS UNIQUE;
// An index on a text that may have few values has a second property: LlamaIndex's store cannot open a
// database in which 10,000 nodes share a label with a range index on such a text alone.
CYPHER 5 CREATE INDEX er_entity_tenant IF NOT EXISTS FOR (n:Entity) ON (n.er_tenant, n.er_id);
CYPHER 5 CREATE INDEX er_entity_marked IF NOT EXISTS FOR (n:Entity) ON (n.er_marked, n.er_id);
CYPHER 5 CREATE INDEX er_entity_unembedded IF NOT EXISTS FOR (n:Entity) ON (n.er_unembedded, n.er_id);
CYPHER 5 CREATE INDEX er_mention_borrowed IF NOT EXISTS FOR (n:Mention) ON (n.er_borrowed, n.er_id);
CYPHER 5 CREATE INDEX er_set_aside_tenant IF NOT EXISTS FOR (n:SetAside) ON (n.er_tenant, n.er_id);
CYPHER 5 CREATE INDEX er_tombstone_event IF NOT EXISTS FOR (n:Tombstone) ON (n.er_event);
CYPHER 5 CREATE INDEX er_record_left IF NOT EXISTS FOR (n:ErRecord) ON (n.er_left);
CYPHER 5 CREATE INDEX er_record_right IF NOT EXISTS FOR (n:ErRecord) ON (n.er_right);
CYPHER 5 CREATE INDEX er_record_run IF NOT EXISTS FOR (n:ErRecord) ON (n.er_tenant, n.run);
CYPHER 5 CREATE INDEX er_same_as IF NOT EXISTS FOR ()-[s:SAME_AS]-() ON (s.er_tenant, s.status);
// Eventually consistent, as otherwise every commit would pay for a Lucene refresh.
CYPHER 5 CREATE FULLTEXT INDEX er_names IF NOT EXISTS FOR (n:Entity) ON EACH [n.name, n.aliases]
OPTIONS {indexConfig: {`fulltext.eventually_consistent`: true, `fulltext.analyzer`: 'standard-no-stop-words'}};
