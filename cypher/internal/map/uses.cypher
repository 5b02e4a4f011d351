MATCH (p:Paper)-[:USES]->(d:Dataset) WHERE p.id IN $papers AND d.id IN $datasets
RETURN p.id AS paper, collect(DISTINCT d.id) AS datasets
