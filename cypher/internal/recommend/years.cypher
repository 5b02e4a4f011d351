MATCH (paper:Paper)-[:USES]->()
WITH DISTINCT paper
RETURN paper.year AS year, count(*) AS papers
