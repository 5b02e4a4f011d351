// Papers and datasets that lack facts which help a reader, the most cited or used first.
// :param {k: 20}
MATCH (node:Dataset|Paper)
WITH node, [field IN CASE WHEN node:Paper THEN ['title', 'year', 'authors', 'abstract']
                          ELSE ['name', 'description', 'url', 'license'] END
            WHERE node[field] IS NULL OR node[field] IN ['', []]] AS missing
WHERE missing <> []
RETURN CASE WHEN node:Paper THEN 'paper' ELSE 'dataset' END AS kind, toStringOrNull(node.id) AS id,
       toStringOrNull(coalesce(node.title, node.name)) AS name, missing, COUNT { (node)<-[:CITES|USES]-() } AS links
ORDER BY links DESC, id LIMIT toInteger($k)
