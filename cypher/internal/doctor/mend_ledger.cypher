MATCH (m:Citescout) REMOVE m.ledger WITH m
MATCH (n:CitescoutLedger|CitescoutLedgerEntry|CitescoutSource) DETACH DELETE n
