// Merge two papers into one. $keep survives with its own values; $drop fills its gaps, and hands over its links,
// labels and ids. Whatever a source says about $drop later goes to the survivor. No row means no such pair.
// :param {keep: 'arxiv:1706.03762', drop: 'arxiv:1810.04805'}
MATCH (keep:Paper {id: $keep}), (drop:Paper {id: $drop}) WHERE keep <> drop
SET keep.id = keep.id, drop.id = drop.id  // takes both locks, so that an edit made meanwhile is not lost
WITH keep, drop
CALL (keep, drop) {
  MATCH (drop)-[old]-()
  WITH DISTINCT old,
       CASE startNode(old) WHEN drop THEN keep ELSE startNode(old) END AS start,
       CASE endNode(old) WHEN drop THEN keep ELSE endNode(old) END AS end
  WITH old, start, end, EXISTS {
    MATCH (start)-[twin]->(end) WHERE type(twin) = type(old) AND properties(twin) = properties(old)
  } AS doubled
  WHERE NOT doubled AND NOT (start = end AND type(old) = 'CITES')
  // Where an imported link meets a curator's, only the curator's stays.
  WITH old, start, end, COLLECT { MATCH (start)-[twin]->(end) WHERE type(twin) = type(old) RETURN twin } AS twins
  WHERE twins = [] OR NOT keys(old) IN [[], ['imported']] OR all(twin IN twins WHERE keys(twin) = ['imported'])
  CREATE (start)-[new:$(type(old))]->(end)
  SET new = properties(old)
  FOREACH (twin IN [twin IN twins WHERE keys(twin) IN [[], ['imported']]] | DELETE twin)
}
WITH keep, drop, properties(drop) AS old, labels(drop) AS labels,
     [id IN [drop.id] + coalesce(drop.other_ids, []) + coalesce(drop.merged_ids, [])
      WHERE id IS :: STRING AND id <> keep.id] AS ids
DETACH DELETE drop
SET keep:$(labels)
FOREACH (name IN [name IN keys(old) WHERE NOT name IN ['id', 'other_ids', 'merged_ids', 'mu', 'sigma2', 'vector_hash', 'kl_bias']] |
  // A curator's own property that both have is kept from each, as in `note` and `note of arxiv:1810.04805`.
  SET keep[CASE WHEN keep[name] <> old[name] AND NOT name IN ['title', 'abstract', 'year', 'authors', 'doi', 'arxiv_id']
           THEN name + ' of ' + old.id ELSE name END]
    = CASE WHEN name IN ['title', 'abstract', 'year', 'authors', 'doi', 'arxiv_id'] THEN coalesce(keep[name], old[name]) ELSE old[name] END)
WITH keep, old, ids
SET keep.merged_ids = COLLECT { UNWIND coalesce(keep.merged_ids, []) + ids AS id RETURN DISTINCT toString(id) AS id ORDER BY id },
    keep.other_ids = COLLECT { UNWIND coalesce(keep.other_ids, []) + ids AS id RETURN DISTINCT toString(id) AS id ORDER BY id }
RETURN keep.id AS id, keep.title AS title, keep.other_ids AS other_ids
