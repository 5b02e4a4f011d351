// The weighted vote: each of your papers gives its datasets 1 / sqrt(1 + its citations),
// so a paper that everybody cites says little. It needs no model.
// :param {papers: ['arxiv:1706.03762', 'arxiv:1810.04805'], k: 10}
MATCH (paper:Paper)-[:USES]->(dataset:Dataset)
WHERE paper.id IN $papers AND dataset.id IS :: STRING NOT NULL
WITH DISTINCT paper, dataset
WITH dataset, round(sum(1 / sqrt(1 + COUNT { (paper)<-[:CITES]-() })), 12) AS score
RETURN dataset.id AS id, dataset.name AS name, score
ORDER BY score DESC, COUNT { (dataset)<-[:USES]-() } DESC, id LIMIT toInteger($k)
