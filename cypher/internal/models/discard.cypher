MATCH (chunk:CitescoutChunk {model: $name}) WHERE chunk.key IN $keys DETACH DELETE chunk
