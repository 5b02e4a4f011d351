// Naive retrieval: the datasets of every paper within $hops citations of yours, either way, most used first.
// 0 and 1 hops are the HVGAE paper's Naive Retrieval 1 and 2.
// :param {papers: ['arxiv:1706.03762', 'arxiv:1810.04805'], hops: 1, k: 10}
MATCH (paper:Paper) WHERE paper.id IN $papers
WITH collect(paper) AS yours
// Each hop keeps a set of papers, so a hub costs its degree and not the number of paths through it.
// A UNION here would be charged the whole set for each row, and run out of memory on a large graph.
UNWIND reduce(reached = yours, hop IN range(1, toInteger($hops)) | COLLECT {
  UNWIND reached AS known
  UNWIND [known] + [(known)-[:CITES]-(next:Paper) | next] AS next
  RETURN DISTINCT next
}) AS paper
MATCH (paper)-[:USES]->(dataset:Dataset)
WITH DISTINCT dataset WHERE dataset.id IS :: STRING NOT NULL
RETURN dataset.id AS id, dataset.name AS name, COUNT { (dataset)<-[:USES]-() } AS score
ORDER BY score DESC, id LIMIT toInteger($k)
