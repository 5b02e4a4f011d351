UNWIND $nodes AS properties
CREATE (n:Paper)
SET n = properties
RETURN collect(id(n))
