MATCH (m:Citescout) WHERE NOT EXISTS { (m)-[:KEEPS]->(:CitescoutImportLock) }
MERGE (m)-[:KEEPS]->(:CitescoutImportLock)
