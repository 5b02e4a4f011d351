MATCH (m:Citescout)
MERGE (e:CitescoutLedgerEntry {key: $key})
SET e.data = $data
MERGE (m)-[:KEEPS]->(e)
