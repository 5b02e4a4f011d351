// A paper can have thousands of citers, so they are listed only when their number is not the expected one.
UNWIND $papers AS wanted
MATCH (paper:Paper {id: wanted.id})
RETURN paper.id AS id,
  COLLECT { MATCH (paper)-[:CITES]->(cited:Paper) WHERE cited.id IS :: STRING NOT NULL RETURN cited.id } AS cites,
  CASE WHEN COUNT { (paper)<-[:CITES]-() } <> wanted.citers THEN
    COLLECT { MATCH (paper)<-[:CITES]-(citing:Paper) WHERE citing.id IS :: STRING NOT NULL RETURN citing.id }
  END AS cited_by
