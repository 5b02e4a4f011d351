// Chunks have no index, so they are searched once for the whole batch. One that is here already is left
// alone if it is intact.
MATCH (marker:Citescout)
WITH marker, COLLECT { MATCH (chunk:CitescoutChunk) WHERE chunk.key IN $keys AND chunk.model = $name RETURN chunk } AS here
UNWIND range(0, size($keys) - 1) AS i
CALL (marker, here, i) {
  WITH marker, i, [chunk IN here WHERE chunk.key = $keys[i]] AS twins
  FOREACH (twin IN twins | MERGE (marker)-[:KEEPS]->(twin))
  FOREACH (twin IN [twin IN twins WHERE coalesce(twin.data <> $data[i], true)] | SET twin.data = $data[i])
  WITH marker, i WHERE twins = []
  CREATE (marker)-[:KEEPS]->(:CitescoutChunk {model: $name, key: $keys[i], data: $data[i]})
}
