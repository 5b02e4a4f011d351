// Merge two datasets into one. `keep` survives with its own values; `drop` fills its gaps and hands over its links,
// labels and ids. What a source says about `drop` later goes to the survivor. No row means no such pair.
// `citescout curate undo` or `unmerge` takes it back.
// :param {keep: 'squad', drop: 'lab:squad-copy'}
MATCH (marker:Citescout), (keep:Dataset {id: $keep}), (drop:Dataset {id: $drop}) WHERE keep <> drop
SET keep.id = keep.id, drop.id = drop.id  // takes both locks, so that no edit made meanwhile is lost
CREATE (marker)-[:KEEPS]->(edit:CitescoutEdit {
  key: left(randomUUID(), 8), at: datetime.realtime(), action: 'merge', keep: 'Dataset ' + keep.id,
  message: 'Merged ' + coalesce(toStringOrNull(drop.name), drop.id) + ' [' + drop.id + '] into '
           + coalesce(toStringOrNull(keep.name), keep.id) + ' [' + keep.id + '].',
  vectors: marker.vectors, revision: head(COLLECT { MATCH (h:CitescoutLedger) RETURN h.revision })
})
WITH keep, drop, edit, properties(drop) AS old, labels(drop) AS labels,
     [n IN [keep, drop] | ['was', 'node', '', labels(n), [n, n], properties(n)]] AS copies,
     COLLECT { MATCH (r:CitescoutRejection) WHERE r.end IN [keep.id] + coalesce(keep.other_ids, [])
                                               OR r.start IN [keep.id] + coalesce(keep.other_ids, []) RETURN r } AS rejections
CALL (keep, drop, rejections) {
  MATCH (drop)-[old]-()
  WITH DISTINCT old,
       CASE startNode(old) WHEN drop THEN keep ELSE startNode(old) END AS start,
       CASE endNode(old) WHEN drop THEN keep ELSE endNode(old) END AS end
  WITH old, start, end, COLLECT { MATCH (start)-[twin]->(end) WHERE type(twin) = type(old) RETURN twin } AS twins
  WITH old, start, end, twins, [link IN twins + old WHERE link.chance = link.imported_chance
    AND all(name IN keys(link) WHERE name IN ['imported', 'imported_chance', 'chance', 'quote', 'section'])] AS mined
  // A rejected link stays away. Of two like links, a curator's outlasts an imported one, and one with
  // properties outlasts one without. One found in text gives way to any other, and to a likelier one,
  // and a mention to a use.
  WITH old, start, end, twins, mined, NOT (start = end AND type(old) = 'CITES')
    AND (twins <> [] OR none(r IN rejections WHERE r.kind = type(old)
      AND r.start IN [start.id] + coalesce(start.other_ids, []) AND r.end IN [end.id] + coalesce(end.other_ids, [])))
    AND none(twin IN twins WHERE properties(twin) = properties(old))
    AND CASE WHEN old IN mined THEN all(twin IN twins WHERE twin IN mined AND twin.chance < old.chance)
             AND NOT (type(old) = 'MENTIONS' AND EXISTS { (start)-[:USES]->(end) })
        ELSE NOT keys(old) IN [[], ['imported']] OR all(twin IN twins WHERE twin IN mined OR keys(twin) = ['imported'])
        END AS moves
  RETURN collect(old) AS links, collect(CASE WHEN moves THEN [old, start, end] END) AS moving,
         collect(CASE WHEN moves THEN [twin IN twins WHERE twin IN mined OR keys(twin) IN [[], ['imported']]]
           + [(start)-[mention:MENTIONS]->(end) WHERE type(old) = 'USES' AND mention.chance = mention.imported_chance | mention]
         END) AS twins
}
WITH keep, drop, edit, old, labels, copies, moving,
     COLLECT { UNWIND twins AS some UNWIND some AS twin RETURN DISTINCT twin } + links AS going
WITH keep, drop, edit, old, labels, moving, going, copies
     + [link IN going | ['was', 'link', type(link), [], [startNode(link), endNode(link)], properties(link)]]
     + [move IN moving | ['now', 'link', type(move[0]), [], move[1..], properties(move[0])]] AS copies,
     [drop.id] + coalesce(drop.other_ids, []) + coalesce(drop.merged_ids, [])
     + [CASE WHEN drop.doi <> keep.doi THEN 'doi:' + toStringOrNull(drop.doi) END] AS ids,
     ['mu', 'sigma2', 'vector_hash', 'kl_bias', 'kl_form', 'kl_offset'] AS vectors
CALL (moving) {
  UNWIND moving AS move
  WITH move[0] AS old, move[1] AS start, move[2] AS end
  CREATE (start)-[new:$(type(old))]->(end)
  SET new = properties(old)
}
SET keep:$(labels)
WITH *, COLLECT {
  UNWIND [] + coalesce(keep.aliases, []) + [old.name] + coalesce(old.aliases, []) AS alias
  WITH toStringOrNull(alias) AS alias WHERE alias <> coalesce(keep.name, old.name)
  RETURN DISTINCT alias
} AS aliases
SET keep.aliases = CASE aliases WHEN [] THEN null ELSE aliases END
FOREACH (name IN ['name', 'doi'] | SET keep[name] = coalesce(keep[name], old[name]))
FOREACH (name IN CASE WHEN keep.mu IS NULL THEN vectors ELSE [] END | SET keep[name] = old[name])
// Where both have a value, the survivor gets both, as `note` and `note of <id>`.
FOREACH (name IN [name IN keys(old) WHERE NOT name IN vectors + ['id', 'name', 'aliases', 'doi', 'other_ids', 'merged_ids']] |
  SET keep[CASE WHEN keep[name] <> old[name] THEN name + ' of ' + old.id ELSE name END] = old[name])
FOREACH (name IN ['other_ids', 'merged_ids'] |
  SET keep[name] = COLLECT {
    UNWIND coalesce(keep[name], []) + ids AS id
    WITH id WHERE id IS :: STRING NOT NULL AND id <> keep.id
    RETURN DISTINCT id ORDER BY id
  })
// The record from which the merge is undone.
WITH keep, drop, edit, going, copies + [['now', 'node', '', labels(keep), [keep, keep], properties(keep)]] AS copies
CALL (edit, copies) {
  UNWIND copies AS item
  WITH item, item[5] AS map, [n IN item[4] | CASE WHEN n:Paper|Dataset AND n.id IS :: STRING NOT NULL
    THEN CASE WHEN n:Paper THEN 'Paper ' ELSE 'Dataset ' END + n.id ELSE 'node ' END] AS ends
  CREATE (edit)-[:KEEPS]->(copy:CitescoutCopy {side: item[0], of: item[1], type: item[2], labels: item[3], ends: ends})
  FOREACH (key IN keys(map) | SET copy['.' + key] = map[key])
  FOREACH (other IN [i IN [0, 1] WHERE ends[i] = 'node ' | item[4][i]] | CREATE (copy)-[:KEEPS]->(other))
}
FOREACH (link IN going | DELETE link)
DETACH DELETE drop
RETURN keep.id AS id, keep.name AS name, keep.other_ids AS other_ids, edit.key AS edit
