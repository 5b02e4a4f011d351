// Merge two papers into one. `keep` survives with its own values; `drop` fills its gaps and hands over its links,
// labels and ids. What a source says about `drop` later goes to the survivor. No row means no such pair.
// :param {keep: 'arxiv:1706.03762', drop: 'lab:transformer-notes'}
MATCH (keep:Paper {id: $keep}), (drop:Paper {id: $drop}) WHERE keep <> drop
SET keep.id = keep.id, drop.id = drop.id  // takes both locks, so that no edit made meanwhile is lost
WITH keep, drop
CALL (keep, drop) {
  MATCH (drop)-[old]-()
  WITH DISTINCT old,
       CASE startNode(old) WHEN drop THEN keep ELSE startNode(old) END AS start,
       CASE endNode(old) WHEN drop THEN keep ELSE endNode(old) END AS end
  WHERE NOT (start = end AND type(old) = 'CITES')
  WITH old, start, end, COLLECT { MATCH (start)-[twin]->(end) WHERE type(twin) = type(old) RETURN twin } AS twins
  // Of two like links, a curator's outlasts an imported one, and one with properties outlasts one without.
  WHERE none(twin IN twins WHERE properties(twin) = properties(old))
    AND (NOT keys(old) IN [[], ['imported']] OR all(twin IN twins WHERE keys(twin) = ['imported']))
  CREATE (start)-[new:$(type(old))]->(end)
  SET new = properties(old)
  FOREACH (twin IN [twin IN twins WHERE keys(twin) IN [[], ['imported']]] | DELETE twin)
}
WITH keep, drop, properties(drop) AS old, labels(drop) AS labels,
     [drop.id] + coalesce(drop.other_ids, []) + coalesce(drop.merged_ids, [])
     + [CASE WHEN drop.doi <> keep.doi THEN 'doi:' + toStringOrNull(drop.doi) END,
        CASE WHEN drop.arxiv_id <> keep.arxiv_id THEN 'arxiv:' + toStringOrNull(drop.arxiv_id) END] AS ids,
     ['title', 'abstract', 'year', 'authors', 'doi', 'arxiv_id'] AS fields
DETACH DELETE drop
SET keep:$(labels)
FOREACH (name IN fields | SET keep[name] = coalesce(keep[name], old[name]))
// Where both have a property of your own, the survivor gets both, as `note` and `note of <id>`.
FOREACH (name IN [name IN keys(old) WHERE NOT name IN fields
                  + ['id', 'other_ids', 'merged_ids', 'mu', 'sigma2', 'vector_hash', 'kl_bias']] |
  SET keep[CASE WHEN keep[name] <> old[name] THEN name + ' of ' + old.id ELSE name END] = old[name])
FOREACH (name IN ['other_ids', 'merged_ids'] |
  SET keep[name] = COLLECT {
    UNWIND coalesce(keep[name], []) + ids AS id
    WITH id WHERE id IS :: STRING NOT NULL AND id <> keep.id
    RETURN DISTINCT id ORDER BY id
  })
RETURN keep.id AS id, keep.title AS title, keep.other_ids AS other_ids
