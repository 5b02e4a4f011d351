UNWIND $nodes AS row
MATCH (n) WHERE id(n) = row.node
SET n += row.properties
