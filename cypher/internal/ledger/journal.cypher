MATCH (h:CitescoutLedger) SET h.journal = $journal
