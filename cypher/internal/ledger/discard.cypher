MATCH (e:CitescoutLedgerEntry) WHERE e.key IN $keys DETACH DELETE e
