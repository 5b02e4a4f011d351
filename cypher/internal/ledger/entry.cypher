MATCH (e:CitescoutLedgerEntry {key: $key}) RETURN e.data AS data
