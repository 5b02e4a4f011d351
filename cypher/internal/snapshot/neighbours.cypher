MATCH (a) WHERE id(a) IN $nodes
MATCH (a)-[:CITES]-(b:Paper)
RETURN collect(DISTINCT id(b)) AS nodes
