CALL db.index.fulltext.queryNodes('paper_text', $query, {limit: $limit}) YIELD node
WHERE node.id IS :: STRING NOT NULL
RETURN collect(node.id) AS ids
