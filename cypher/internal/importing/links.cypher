MATCH (a) WHERE id(a) IN $nodes
MATCH (a)-[r:CITES|USES|INTRODUCES]->(b)
RETURN type(r) AS kind, r.imported IS NOT NULL AS marked, collect(id(a) * 4294967296 + id(b)) AS links
