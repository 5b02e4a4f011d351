MATCH (h:CitescoutLedger) SET h.settled = $settled
