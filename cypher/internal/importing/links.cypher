MATCH (a) WHERE id(a) IN $nodes
MATCH (a)-[r:CITES|USES|INTRODUCES]->(b)
RETURN type(r) AS kind, r.imported IS NOT NULL AS marked, collect(id(a)) AS starts, collect(id(b)) AS ends
