MATCH (paper:Paper) WHERE paper.id IN $papers
RETURN paper.id AS id,
  COLLECT {
    MATCH (paper)-[:CITES]->(cited:Paper) WHERE cited <> paper AND cited.id IS :: STRING NOT NULL
    RETURN cited.id
  } AS cites,
  COLLECT {
    MATCH (paper)-[link:USES|INTRODUCES]->(dataset:Dataset)
    WITH dataset, min(type(link)) AS kind
    RETURN CASE WHEN dataset.name IS :: STRING NOT NULL THEN dataset.name ELSE dataset.id END AS name
    ORDER BY kind, name
  } AS datasets
