MATCH (n) WHERE id(n) IN $nodes DETACH DELETE n
