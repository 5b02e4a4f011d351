// Each count has the shape that Neo4j keeps with a hub, so no link is read.
CALL () {
  UNWIND $papers AS id
  MATCH (p:Paper {id: id})
  RETURN collect(COUNT { (p)-[:CITES]->() }) AS cites, collect(COUNT { (p)<-[:CITES]-() }) AS cited
}
CALL () {
  UNWIND $datasets AS id
  MATCH (d:Dataset {id: id})
  RETURN collect(COUNT { (d)<-[:USES]-() }) AS used
}
RETURN cites, cited, used
