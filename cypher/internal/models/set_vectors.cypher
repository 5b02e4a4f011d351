// Internal ids are reused, so each node's `id` is checked too.
CALL () {
  UNWIND $stale AS row
  MATCH (node) WHERE id(node) = row.node AND node.id = row.id
  REMOVE node.mu, node.sigma2, node.kl_bias, node.kl_form, node.kl_offset, node.vector_hash
}
UNWIND $rows AS row
MATCH (node) WHERE id(node) = row.node AND node.id = row.id
CALL db.create.setNodeVectorProperty(node, 'mu', row.mu)
CALL db.create.setNodeVectorProperty(node, 'sigma2', row.sigma2)
SET node.kl_bias = row.bias, node.kl_offset = row.offset, node.vector_hash = row.hash
WITH node, row WHERE row.form IS NOT NULL
CALL db.create.setNodeVectorProperty(node, 'kl_form', row.form)
