CYPHER 5
// Mentions, with their assertions.
UNWIND $ids AS id
MATCH (m:Mention {er_id: id})
DETACH DELETE m
