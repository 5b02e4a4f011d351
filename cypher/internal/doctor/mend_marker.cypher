MERGE (m:Citescout {format: 1}) WITH m
MATCH (n) WHERE NOT n:Citescout AND any(label IN labels(n) WHERE label STARTS WITH 'Citescout')
MERGE (m)-[:KEEPS]->(n)
