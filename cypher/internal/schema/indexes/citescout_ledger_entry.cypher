CREATE CONSTRAINT citescout_ledger_entry IF NOT EXISTS FOR (e:CitescoutLedgerEntry) REQUIRE e.key IS UNIQUE
