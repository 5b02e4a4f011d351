MATCH (paper:Paper)-[link:USES|INTRODUCES]->(dataset:Dataset)
WHERE paper.id IN $papers AND dataset.id IS :: STRING NOT NULL
WITH DISTINCT paper, type(link) AS kind, dataset
WITH [kind, paper.id, dataset.id] AS link ORDER BY COUNT { (paper)<-[:CITES]-() }, link
RETURN collect(link) AS links
