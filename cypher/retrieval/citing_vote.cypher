// The citing vote: each paper that cites one of yours gives its datasets 1 / (2 + your paper's citations).
// It finds datasets that your own papers do not use, and needs no model.
// :param {papers: ['arxiv:1706.03762', 'arxiv:1810.04805'], k: 10}
MATCH (yours:Paper)<-[:CITES]-(citing:Paper) WHERE yours.id IN $papers
WITH DISTINCT yours, citing
WITH citing, sum(1.0 / (2 + COUNT { (yours)<-[:CITES]-() })) AS weight
MATCH (citing)-[:USES]->(dataset:Dataset) WHERE dataset.id IS :: STRING NOT NULL
WITH DISTINCT citing, weight, dataset
WITH dataset, round(sum(weight), 12) AS score
RETURN dataset.id AS id, dataset.name AS name, score
ORDER BY score DESC, COUNT { (dataset)<-[:USES]-() } DESC, id LIMIT toInteger($k)
