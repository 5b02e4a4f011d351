UNWIND $nodes AS properties
CREATE (n:Dataset)
SET n = properties
RETURN collect(id(n))
