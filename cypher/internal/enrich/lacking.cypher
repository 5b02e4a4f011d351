// Works that are only cited have no abstract and no dataset. Without that test each run would crawl one hop further.
MATCH (p:Paper) WHERE NOT (p)-[:CITES]->() AND p.id IS :: STRING NOT NULL
WITH p, EXISTS { (p)-[:USES|INTRODUCES]->() } AS has_datasets
WHERE has_datasets OR p.abstract IS NOT NULL OR NOT ()-[:CITES]->(p)
RETURN p {.id, .doi, .arxiv_id, .other_ids} AS paper
ORDER BY has_datasets DESC, coalesce(toIntegerOrNull(p.year), 0) DESC, p.id
