// Say that one paper cites another. The link is yours from now on, even if a source gave it too.
// No row means that one of the ids is unknown.
// :param {citing: 'arxiv:1810.04805', cited: 'arxiv:1412.6980'}
MATCH (start:Paper {id: $citing}), (end:Paper {id: $cited}) WHERE start <> end
MERGE (start)-[link:CITES]->(end)
REMOVE link.imported
FOREACH (rejection IN COLLECT {
  MATCH (r:CitescoutRejection {kind: 'CITES'})
  WHERE r.start IN [start.id] + coalesce(start.other_ids, []) AND r.end IN [end.id] + coalesce(end.other_ids, [])
  RETURN r
} | DETACH DELETE rejection)
RETURN DISTINCT start.title AS citing, end.title AS cited
