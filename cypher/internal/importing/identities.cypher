MATCH (p:Paper) WHERE p.id IN $ids
RETURN p {.id, .title, .doi, .arxiv_id, .other_ids} AS paper,
       CASE WHEN p.merged_ids IS :: STRING | LIST<STRING> THEN p.merged_ids END AS merged
