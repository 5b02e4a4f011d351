// Of the texts that fit best, the well-known come first.
CALL db.index.fulltext.queryNodes('paper_text', $query, {limit: $pool}) YIELD node, score
RETURN node.id AS id
ORDER BY score * (1 + COUNT { (node)<-[:CITES]-() }) ^ $fame DESC, id LIMIT $k
