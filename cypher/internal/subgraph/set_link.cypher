// Create or change the link of one type between two nodes, or delete it if $changes is null.
CALL () {
  MATCH (a:Paper {id: $start.id}) WHERE $start.label = 'Paper' RETURN a
  UNION
  MATCH (a:Dataset {id: $start.id}) WHERE $start.label = 'Dataset' RETURN a
}
CALL () {
  MATCH (b:Paper {id: $end.id}) WHERE $end.label = 'Paper' RETURN b
  UNION
  MATCH (b:Dataset {id: $end.id}) WHERE $end.label = 'Dataset' RETURN b
}
WITH a, b, COLLECT { MATCH (a)-[link]->(b) WHERE type(link) = $kind RETURN link } AS links
CALL (a, b, links) {
  WITH a, b WHERE links = [] AND $changes IS NOT NULL
  CREATE (a)-[link:$($kind)]->(b)
  SET link += $changes
}
FOREACH (link IN CASE WHEN $changes IS NULL THEN [] ELSE links END | SET link += $changes)
FOREACH (link IN CASE WHEN $changes IS NULL THEN links ELSE [] END | DELETE link)
