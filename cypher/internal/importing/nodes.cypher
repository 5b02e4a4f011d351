MATCH (n:$($label)) WHERE n.id IS :: STRING NOT NULL
RETURN id(n) / 20000 AS block, collect(id(n)) AS nodes, collect(n.id) AS ids,
       collect(CASE WHEN n.merged_ids IS NOT NULL THEN [n.id, n.merged_ids] END) AS merged,
       collect(CASE WHEN coalesce(n.doi, n.arxiv_id) IS :: STRING NOT NULL THEN [n.id, n.doi, n.arxiv_id] END) AS known_as
