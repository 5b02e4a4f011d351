CALL () {
  MATCH (node:Paper) WHERE node.id IN $stale
  REMOVE node.mu, node.sigma2, node.vector_hash
}
UNWIND $rows AS row
MATCH (node:Paper {id: row.id})
CALL db.create.setNodeVectorProperty(node, 'mu', row.mu)
CALL db.create.setNodeVectorProperty(node, 'sigma2', row.sigma2)
SET node.vector_hash = row.hash
