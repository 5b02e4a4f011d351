// A link to or from a node with a curator's own label is theirs to define.
// These counts are kept by Neo4j. When they agree, no link needs to be read.
CALL () { MATCH ()-[r:CITES|USES|INTRODUCES]->() RETURN count(r) AS links }
CALL () { MATCH (:Paper)-[r:CITES|USES|INTRODUCES]->() RETURN count(r) AS from_papers }
CALL () { MATCH ()-[r:CITES]->(:Paper) RETURN count(r) AS to_papers }
CALL () { MATCH ()-[r:USES|INTRODUCES]->(:Dataset) RETURN count(r) AS to_datasets }
WITH * WHERE links <> from_papers OR links <> to_papers + to_datasets
MATCH (a:Paper|Dataset)-[r:CITES|USES|INTRODUCES]->(b:Paper|Dataset)
WHERE NOT (a:Paper AND CASE type(r) WHEN 'CITES' THEN b:Paper ELSE b:Dataset END)
RETURN elementId(r) AS element, type(r) AS kind, toStringOrNull(a.id) AS start, toStringOrNull(b.id) AS end,
       type(r) <> 'CITES' AND a:Dataset AND b:Paper AS backwards
LIMIT $limit
