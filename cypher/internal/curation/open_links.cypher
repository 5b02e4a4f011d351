// Those of the links whose ends exist, and which are neither in the graph nor rejected.
WITH COLLECT { MATCH (r:CitescoutRejection {kind: $kind}) RETURN [r.start, r.end] } AS rejected
UNWIND range(0, size($links) - 1) AS position
MATCH (start:Paper {id: $links[position][0]})
CALL (position) {
  MATCH (end:Paper {id: $links[position][1]}) WHERE $kind = 'CITES' RETURN end
  UNION
  MATCH (end:Dataset {id: $links[position][1]}) WHERE $kind = 'USES' RETURN end
}
WITH position, start, end
WHERE NOT EXISTS { (start)-[link]->(end) WHERE type(link) = $kind }
  AND none(pair IN rejected WHERE pair[0] IN [start.id] + coalesce(start.other_ids, [])
                              AND pair[1] IN [end.id] + coalesce(end.other_ids, []))
RETURN position, toStringOrNull(start.title) AS start, toStringOrNull(coalesce(end.title, end.name)) AS end
ORDER BY position
