MATCH (marker:Citescout)
UNWIND $chunks AS chunk
CREATE (marker)-[:KEEPS]->(:CitescoutChunk {model: $name, key: chunk.key, data: chunk.data})
