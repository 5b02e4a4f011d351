MATCH (d:Dataset)<-[:USES]-(p:Paper)
WITH d, collect(p) AS papers
ORDER BY size(papers) DESC LIMIT 3
UNWIND papers[..5] AS p
RETURN d, p
