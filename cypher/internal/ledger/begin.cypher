MATCH (m:Citescout) WHERE m.ledger IS NULL
SET m.ledger = true
CREATE (m)-[:KEEPS]->(:CitescoutLedger {revision: 0, journal: [], sources: []})
