// Naive retrieval: the datasets of every paper within $hops citations of yours, either way, most used first.
// 0 and 1 hops are the HVGAE paper's Naive Retrieval 1 and 2.
// :param {papers: ['arxiv:1706.03762', 'arxiv:1810.04805'], hops: 1, k: 10}
MATCH (paper:Paper) WHERE paper.id IN $papers
WITH collect(paper) AS yours
// Each hop keeps a set of papers, so a hub costs its degree and not the number of paths through it.
UNWIND reduce(reached = yours, hop IN range(1, toInteger($hops)) | COLLECT {
  UNWIND reached AS known
  CALL (known) {
    RETURN known AS next
    UNION ALL
    MATCH (known)-[:CITES]-(next) RETURN next
  }
  WITH DISTINCT next WHERE next:Paper
  RETURN next
}) AS paper
MATCH (paper)-[:USES]->(dataset:Dataset)
WITH DISTINCT dataset WHERE dataset.id IS :: STRING NOT NULL
RETURN dataset.id AS id, dataset.name AS name, COUNT { (dataset)<-[:USES]-() } AS score
ORDER BY score DESC, id LIMIT toInteger($k)
