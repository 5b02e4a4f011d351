MATCH (d:Dataset {id: $id})
CALL (d) {
  MATCH (d)<-[:USES]-(p:Paper)
  WITH DISTINCT p
  WITH p ORDER BY COUNT { (p)<-[:CITES]-() } DESC, p.id
  RETURN count(*) AS uses, collect(p.id)[..$k] AS used_by, collect(p.year) AS years
}
CALL (d) {
  MATCH (d)<-[:USES]-(p:Paper)-[:USES]->(other:Dataset) WHERE other <> d
  WITH other, count(DISTINCT p) AS together ORDER BY together DESC, other.id LIMIT $k
  RETURN collect(other.id) AS used_with
}
RETURN uses, used_by, years, used_with,
       COLLECT { MATCH (d)<-[:INTRODUCES]-(p:Paper) RETURN p.id ORDER BY p.id } AS introduced_by
