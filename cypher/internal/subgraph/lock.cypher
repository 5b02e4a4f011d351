// Setting a property takes the lock, so no edit can come between the read and the writes that follow.
CALL () {
  MATCH (n:Paper) WHERE n.id IN $papers RETURN n
  UNION
  MATCH (n:Dataset) WHERE n.id IN $datasets RETURN n
}
WITH n ORDER BY elementId(n)
SET n.citescout_lock = true
REMOVE n.citescout_lock
WITH collect(n) AS nodes
UNWIND nodes AS n
MATCH (n)-[link]->(other) WHERE other IN nodes
SET link.citescout_lock = true
REMOVE link.citescout_lock
