MATCH (a)-[:USES]->(b)
RETURN collect(id(a)) AS starts, collect(id(b)) AS ends
