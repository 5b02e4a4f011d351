// The nodes with no label, property or relationship that a curator added.
MATCH (n) WHERE id(n) IN $nodes
  AND size(labels(n)) = 1
  AND all(name IN keys(n) WHERE name IN $allowed)
  AND NOT EXISTS { (n)-[r]-() WHERE keys(r) <> ['imported'] }
RETURN collect(id(n))
