// A stored list has one type, so its first item tells.
MATCH (node) WHERE id(node) IN $nodes AND NOT all(vector IN [node.mu, node.sigma2] WHERE
  CASE WHEN vector IS :: LIST<ANY> NOT NULL THEN size(vector) = $size AND vector[0] IS :: FLOAT ELSE false END)
RETURN collect(id(node)) AS nodes
