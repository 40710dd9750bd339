CYPHER 5
// The entity that each mention is in.
UNWIND $ids AS id
MATCH (:Mention {er_id: id})<-[:EXTRACTED_FROM]-(e) WHERE e.er_id IS NOT NULL
RETURN collect([id, e.er_id])
