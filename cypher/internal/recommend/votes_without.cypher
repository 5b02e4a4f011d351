// `retrieval/weighted_vote`, or `retrieval/citing_vote`, on a graph without the papers `left_out`.
MATCH (yours:Paper) WHERE yours.id IN $papers
WITH yours, COLLECT { MATCH (yours)<-[:CITES]-(citing:Paper) WHERE NOT citing.id IN $left_out RETURN DISTINCT citing } AS citers
UNWIND CASE WHEN $of_citers THEN citers ELSE [yours] END AS voter
WITH voter, sum(CASE WHEN $of_citers THEN 1.0 / (2 + size(citers)) ELSE 1 / sqrt(1 + size(citers)) END) AS weight
MATCH (voter)-[use:USES]->(dataset:Dataset) WHERE dataset.id IS :: STRING NOT NULL
WITH voter, weight, dataset, max(CASE WHEN 0 <= use.chance <= 1 THEN use.chance ELSE 1 END) AS chance
WITH dataset, round(sum(weight * chance), 12) AS score
RETURN dataset.id AS id, score
ORDER BY score DESC, COUNT { (dataset)<-[:USES]-(user) WHERE NOT user.id IN $left_out } DESC, id
