RETURN COLLECT { MATCH (h:CitescoutLedger) RETURN h {.revision, .journal, .sources, .found, .unfinished, .settled} } AS heads,
       COLLECT { MATCH (s:CitescoutSource) RETURN s {.name, .credit, .releases} } AS sources,
       COLLECT { MATCH (e:CitescoutLedgerEntry) RETURN e.key } AS stored,
       CASE WHEN EXISTS { (m:Citescout WHERE m.ledger) } OR EXISTS { (:CitescoutLedger) } THEN 1 ELSE 0 END AS expected
