// Few at a time: a transaction holds what it deletes in memory, and a model's chunks are large.
MATCH (node) WHERE NOT node:Citescout
CALL (node) {
  MATCH (:Citescout {restoring: $token})
  DETACH DELETE node
} IN TRANSACTIONS OF 200 ROWS
