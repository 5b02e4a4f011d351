MATCH ()-[link]->()
CALL (link) {
  MATCH (:Citescout {restoring: $token})
  DELETE link
} IN TRANSACTIONS OF 20000 ROWS
