MATCH (n) WHERE id(n) IN $nodes
MATCH (p:Paper)-[r:CITES|USES|INTRODUCES|MENTIONS]->(n) WHERE r.imported IS NOT NULL AND p.id > ''
RETURN collect(DISTINCT p.id) AS ids
