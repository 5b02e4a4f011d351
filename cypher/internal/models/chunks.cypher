MATCH (chunk:CitescoutChunk {model: $name}) WHERE chunk.key IN $keys RETURN chunk.data AS data
