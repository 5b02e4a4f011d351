"""Neo4j: the local server, the schema, records and their identity, the ledger, stored models, backups."""
