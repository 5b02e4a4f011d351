// Writing a property takes the marker's lock, so what follows reads settled values.
MATCH (marker:Citescout) SET marker.lock = true REMOVE marker.lock
WITH marker WHERE $replacing IS NULL OR marker['model_' + $name] = $replacing
SET marker['claim_' + $name] = $token
RETURN COLLECT { MATCH (chunk:CitescoutChunk {model: $name}) RETURN chunk.key } AS keys
