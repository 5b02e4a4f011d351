// Some papers and datasets, each with its links to the others.
CALL () {
  MATCH (n:Paper) WHERE n.id IN $papers RETURN n
  UNION
  MATCH (n:Dataset) WHERE n.id IN $datasets RETURN n
}
RETURN labels(n) AS labels,
       [key IN keys(n) WHERE NOT key IN $hidden | [key, n[key]]] AS properties,
       COLLECT {
         MATCH (n)-[link]->(other)
         WHERE (other:Paper AND other.id IN $papers) OR (other:Dataset AND other.id IN $datasets)
         RETURN [type(link), labels(other), other.id,
                 [key IN keys(link) WHERE NOT key IN $hidden | [key, link[key]]]]
       } AS links
