CALL () {
  MATCH (n:Paper {id: $id}) WHERE $label = 'Paper' RETURN n
  UNION
  MATCH (n:Dataset {id: $id}) WHERE $label = 'Dataset' RETURN n
}
SET n += $changes
FOREACH (label IN $added | SET n:$(label))
FOREACH (label IN $removed | REMOVE n:$(label))
