// Adding 0 takes the lock first, so the revision compared is the latest.
MATCH (m:Citescout)
MERGE (h:CitescoutLedger)
  ON CREATE SET h.revision = 0, h.journal = [], h.sources = []
SET h.revision = h.revision + 0
WITH m, h WHERE h.revision = $revision
SET h.revision = $revision + 1
FOREACH (_ IN CASE WHEN m.ledger THEN [] ELSE [1] END | SET m.ledger = true MERGE (m)-[:KEEPS]->(h))
RETURN h.revision
