// For each dataset, its users one citation from the query: how many, and the $most with the closest ties.
// The join reads each side's edges once; expanding through every neighbour reads all of theirs.
MATCH (yours:Paper)-[citation:CITES]-(user)-[:USES]->(dataset:Dataset)
USING JOIN ON user
WHERE yours.id IN $papers AND dataset.id IN $datasets
WITH dataset, user, yours, endNode(citation) = yours AS citing, COUNT { (yours)<-[:CITES]-() } AS fame
WITH dataset, user, citing, sum(1 / sqrt(1 + fame)) AS tie, min([fame, yours.id])[1] AS via
WHERE user:Paper AND user.id IS :: STRING NOT NULL AND NOT user.id IN $papers
WITH * ORDER BY tie DESC, user.id
WITH dataset, citing, count(*) AS users, collect([user, via])[..$most] AS closest
RETURN dataset.id AS dataset, citing, users,
  [pair IN closest | {id: pair[0].id, title: pair[0].title, year: pair[0].year, via: pair[1]}] AS closest
ORDER BY citing DESC
