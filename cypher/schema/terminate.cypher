CYPHER 5
// Ends our own transaction that has waited too long for a tenant's lock.
SHOW TRANSACTIONS YIELD transactionId AS id, metaData WHERE metaData.er_token = $token
TERMINATE TRANSACTIONS id YIELD message
RETURN message
