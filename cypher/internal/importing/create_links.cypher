// No row comes back if one of the nodes is gone, or if a curator has rejected a link meanwhile.
UNWIND range(0, size($nodes) - 1) AS i
MATCH (n) WHERE id(n) = $nodes[i] AND n.id = $ids[i]
WITH collect(n) AS nodes WHERE size(nodes) = size($nodes) AND COUNT { (:CitescoutRejection) } = $rejections
// A type given as a parameter would take a fifth longer.
CALL (nodes) {
  UNWIND CASE $kind WHEN 'CITES' THEN range(0, size($starts) - 1) END AS i
  WITH nodes[$starts[i]] AS a, nodes[$ends[i]] AS b
  CREATE (a)-[:CITES {imported: true}]->(b)
}
CALL (nodes) {
  UNWIND CASE $kind WHEN 'USES' THEN range(0, size($starts) - 1) END AS i
  WITH nodes[$starts[i]] AS a, nodes[$ends[i]] AS b
  CREATE (a)-[:USES {imported: true}]->(b)
}
CALL (nodes) {
  UNWIND CASE $kind WHEN 'INTRODUCES' THEN range(0, size($starts) - 1) END AS i
  WITH nodes[$starts[i]] AS a, nodes[$ends[i]] AS b
  CREATE (a)-[:INTRODUCES {imported: true}]->(b)
}
RETURN size($starts)
