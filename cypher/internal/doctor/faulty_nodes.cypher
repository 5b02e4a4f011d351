// Values come back as text, since the driver cannot hold every date that a curator can store.
MATCH (n:$($label))
UNWIND [name IN keys($types) WHERE CASE
  WHEN n[name] IS NULL OR n[name] = '' AND name IN $required THEN name IN $required
  WHEN NOT valueType(n[name]) IN $types[name] THEN true
  WHEN name IN ['mu', 'sigma2'] THEN size(n[name]) <> $dimensions
  ELSE false
END] AS name
WITH n, name ORDER BY toStringOrNull(n.id), name
WITH count(*) AS total, collect([n, name])[..$limit] AS faults
UNWIND faults AS fault
WITH total, fault[0] AS n, fault[1] AS name
RETURN total, elementId(n) AS element, CASE WHEN n.id IS :: STRING THEN n.id END AS id, name,
       toStringOrNull(coalesce(n.title, n.name)) AS caption, valueType(n[name]) AS type,
       [item IN [] + coalesce(n[name], []) | toStringOrNull(item)] AS items
