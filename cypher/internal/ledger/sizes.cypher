MATCH (e:CitescoutLedgerEntry) WHERE e.key IN $keys
RETURN e.key AS key, CASE WHEN e.data IS :: LIST<ANY> NOT NULL THEN size(e.data) ELSE 0 END AS size
