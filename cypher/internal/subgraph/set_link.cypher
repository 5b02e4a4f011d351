// Create, change or delete the link of one type between two nodes.
CALL () {
  MATCH (a:Paper {id: $start[1]}) WHERE $start[0] = 'Paper' RETURN a
  UNION
  MATCH (a:Dataset {id: $start[1]}) WHERE $start[0] = 'Dataset' RETURN a
}
CALL () {
  MATCH (b:Paper {id: $end[1]}) WHERE $end[0] = 'Paper' RETURN b
  UNION
  MATCH (b:Dataset {id: $end[1]}) WHERE $end[0] = 'Dataset' RETURN b
}
WITH a, b, COLLECT { MATCH (a)-[link]->(b) WHERE type(link) = $kind RETURN link } AS links
CALL (a, b, links) {
  WITH a, b WHERE links = [] AND NOT $delete
  CREATE (a)-[link:$($kind)]->(b)
  SET link += $changes
}
FOREACH (link IN CASE WHEN $delete THEN [] ELSE links END | SET link += $changes)
FOREACH (link IN CASE WHEN $delete THEN links ELSE [] END | DELETE link)
