UNWIND range(0, size($starts) - 1) AS row
MATCH (start) WHERE id(start) = $starts[row]
MATCH (end) WHERE id(end) = $ends[row]
CREATE (start)-[link:$($types[row])]->(end)
SET link = $properties[row]
RETURN collect(id(link)) AS numbers
