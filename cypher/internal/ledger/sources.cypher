MATCH (m:Citescout), (h:CitescoutLedger)
SET h.sources = [source IN $sources | source.name], h.unfinished = $unfinished
FOREACH (gone IN COLLECT { MATCH (s:CitescoutSource) WHERE NOT s.name IN h.sources RETURN s } | DETACH DELETE gone)
FOREACH (source IN $sources |
  MERGE (s:CitescoutSource {name: source.name})
  SET s += source
  MERGE (m)-[:KEEPS]->(s))
