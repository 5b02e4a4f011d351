// -1 stands for no vectors, and -2 for vectors that are damaged or not ours.
MATCH (node:Dataset) WHERE node.id IS :: STRING NOT NULL
RETURN collect(node.id) AS ids, collect(CASE
  WHEN node.mu IS NULL AND node.sigma2 IS NULL THEN -1
  WHEN node.mu IS :: LIST<FLOAT> NOT NULL AND node.sigma2 IS :: LIST<FLOAT> NOT NULL
    AND size(node.mu) = size(node.sigma2) THEN coalesce(node.vector_hash, -2)
  ELSE -2
END) AS hashes
