// The links that leave some nodes, written as in links.cypher.
MATCH (a) WHERE id(a) IN $nodes
MATCH (a)-[r:CITES|USES|INTRODUCES]->(b)
RETURN type(r) AS kind, collect(id(a) * 4294967296 + id(b)) AS links
