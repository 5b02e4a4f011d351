MATCH (p:Paper)-[:USES|INTRODUCES]->(d:Dataset) WHERE p.id IN $papers AND d.id IS :: STRING NOT NULL
RETURN DISTINCT d.id AS id
