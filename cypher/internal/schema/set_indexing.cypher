MATCH (m:Citescout) SET m.indexing = $indexing
