MATCH (marker:Citescout)
UNWIND $chunks AS sent
MERGE (chunk:CitescoutChunk {model: $name, key: sent.key})
MERGE (marker)-[:KEEPS]->(chunk)
WITH chunk, sent WHERE coalesce(chunk.data <> sent.data, true)
SET chunk.data = sent.data
