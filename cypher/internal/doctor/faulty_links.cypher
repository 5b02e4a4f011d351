// A link to or from a node with a curator's own label is theirs to define.
MATCH (a:Paper|Dataset)-[r:CITES|USES|INTRODUCES]->(b:Paper|Dataset)
WHERE NOT (a:Paper AND CASE type(r) WHEN 'CITES' THEN b:Paper ELSE b:Dataset END)
RETURN elementId(r) AS element, type(r) AS kind, toStringOrNull(a.id) AS start, toStringOrNull(b.id) AS end,
       type(r) <> 'CITES' AND a:Dataset AND b:Paper AS backwards
LIMIT $limit
