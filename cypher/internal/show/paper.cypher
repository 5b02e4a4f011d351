// For a hub the caller gives the papers to look `$among`, and counts the others itself.
MATCH (p:Paper {id: $id})
CALL (p) {
  CALL (p) {
    WITH p WHERE $among IS NULL
    MATCH (p)<-[:CITES]-(other:Paper) RETURN other
    UNION
    UNWIND $among AS id
    MATCH (other:Paper {id: id})-[:CITES]->(p) USING INDEX other:Paper(id) RETURN other
  }
  WITH other ORDER BY COUNT { (other)<-[:CITES]-() } DESC, other.id
  RETURN count(*) AS cited, collect(other.id)[..$k] AS cited_by, collect(other.year) AS years
}
CALL (p) {
  MATCH (p)-[:CITES]->(other:Paper)
  WITH DISTINCT other
  WITH other ORDER BY COUNT { (other)<-[:CITES]-() } DESC, other.id
  RETURN count(*) AS references, collect(other.id)[..$k] AS cites
}
RETURN cited, cited_by, years, references, cites,
       COLLECT { MATCH (p)-[:USES]->(d:Dataset) RETURN d.id ORDER BY COUNT { (d)<-[:USES]-() } DESC, d.id } AS uses,
       COLLECT { MATCH (p)-[:INTRODUCES]->(d:Dataset) RETURN d.id ORDER BY d.id } AS introduces
