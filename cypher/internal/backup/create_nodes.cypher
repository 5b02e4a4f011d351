UNWIND $rows AS row
CREATE (node:$(row.labels))
SET node = row.properties
WITH node, row
CALL (node, row) {
  UNWIND keys(row.vectors) AS key
  CALL db.create.setNodeVectorProperty(node, key, row.vectors[key])
}
RETURN collect(id(node)) AS numbers
