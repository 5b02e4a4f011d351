MATCH use = (:Paper)-[:USES]->(d:Dataset)
WITH d, collect(use) AS uses
ORDER BY size(uses) DESC LIMIT 2
RETURN uses[..4]
