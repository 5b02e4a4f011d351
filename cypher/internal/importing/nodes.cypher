// A node counts only if its id is text and not empty: the comparison is null for any other type.
// With $ids, only the papers of those are read.
CALL () {
  WITH $ids AS ids WHERE ids IS NULL
  MATCH (n:$($label)) WHERE n.id > '' RETURN n
  UNION ALL
  UNWIND $ids AS id
  MATCH (n:Paper {id: id}) RETURN n
}
RETURN id(n) / 20000 AS block, collect(id(n)) AS nodes, collect(n.id) AS ids,
       collect(CASE WHEN n.merged_ids IS NOT NULL
               THEN [n.id, CASE WHEN n.merged_ids IS :: STRING | LIST<STRING> THEN n.merged_ids END] END) AS merged,
       collect(CASE WHEN coalesce(n.doi, n.arxiv_id) IS NOT NULL
               THEN [n.id, toStringOrNull(n.doi), toStringOrNull(n.arxiv_id)] END) AS known_as
