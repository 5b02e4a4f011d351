// The times and points that nodes.cypher spelled out, back on their nodes or relationships.
UNWIND $values AS value
OPTIONAL MATCH (node) WHERE id(node) = CASE WHEN $on_nodes THEN value.number END
OPTIONAL MATCH ()-[link]->() WHERE id(link) = CASE WHEN NOT $on_nodes THEN value.number END
WITH node, link, value, [item IN value.items | CASE value.type
  WHEN 'DATE' THEN date(item)
  WHEN 'LOCAL TIME' THEN localtime(item)
  WHEN 'ZONED TIME' THEN time(item)
  WHEN 'LOCAL DATETIME' THEN localdatetime(item)
  WHEN 'ZONED DATETIME' THEN datetime({datetime: datetime(item.utc + 'Z'), timezone: item.timezone})
  WHEN 'DURATION' THEN duration(item)
  WHEN 'POINT' THEN point(item)
END] AS items
WITH node, link, value.key AS key, CASE WHEN value.list THEN items ELSE items[0] END AS restored
SET node[key] = restored, link[key] = restored
