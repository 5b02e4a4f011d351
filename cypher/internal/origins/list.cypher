MATCH (:Citescout)-[:KEEPS]->(origin:CitescoutOrigin)
RETURN origin {.source, .kind, .path, .fingerprint, .topic, .around, .limit} AS origin
ORDER BY origin.source
