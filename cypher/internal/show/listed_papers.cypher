MATCH (p:Paper) WHERE p.id IN $ids
RETURN p {.id, .title, .year, .authors, .doi, .arxiv_id, .other_ids} AS paper, COUNT { (p)<-[:CITES]-() } AS cited
