// Datasets that no paper uses or introduces, then papers with no citation or dataset. Neither is recommended.
// :param {k: 20}
MATCH (node:Dataset|Paper) WHERE NOT EXISTS { (node)-[:CITES|USES|INTRODUCES]-() }
RETURN CASE WHEN node:Paper THEN 'paper' ELSE 'dataset' END AS kind, toStringOrNull(node.id) AS id,
       toStringOrNull(coalesce(node.title, node.name)) AS name
ORDER BY kind, id LIMIT toInteger($k)
