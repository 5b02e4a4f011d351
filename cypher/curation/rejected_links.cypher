// The links that were rejected. Adding a link withdraws its rejection. An end that the graph lacks has no name.
// :param {k: 100}
MATCH (r:CitescoutRejection)
WITH r ORDER BY r.start, r.kind, r.end LIMIT toInteger($k)
CALL (r) {
  UNWIND [[r.start, true], [r.end, r.kind = 'CITES']] AS side
  WITH side[0] AS id, side[1] AS is_paper
  RETURN collect(COLLECT {
    MATCH (node:Paper {id: id}) WHERE is_paper RETURN node
    UNION
    MATCH (node:Dataset {id: id}) WHERE NOT is_paper RETURN node
    UNION
    CALL db.index.fulltext.queryNodes('other_ids', '"' + replace(replace(id, '\\', '\\\\'), '"', '\\"') + '"')
    YIELD node WHERE node:Paper = is_paper RETURN node
  }) AS ends
}
RETURN r.start AS paper, r.kind AS kind, r.end AS end,
       toStringOrNull(ends[0][0].title) AS title, toStringOrNull(coalesce(ends[1][0].title, ends[1][0].name)) AS end_name
ORDER BY paper, kind, end
