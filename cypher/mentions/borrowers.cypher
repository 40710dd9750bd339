CYPHER 5
// Mentions whose canonical name is one that another mention gave.
UNWIND $loans AS loan
MATCH (m:Mention {er_borrowed: loan})<-[:EXTRACTED_FROM]-(e) WHERE m.er_id IS NOT NULL AND e.er_summary IS NOT NULL
RETURN collect([m.er_id, e.er_id, m.er_reading])
