// Setting a property takes the node's lock, so no edit can come between this read and the write that follows.
UNWIND range(0, size($nodes) - 1) AS i
MATCH (n) WHERE id(n) = $nodes[i]
SET n.citescout_lock = true
REMOVE n.citescout_lock
WITH i, n WHERE n.id = $ids[i] AND $label IN labels(n)
WITH i, n ORDER BY i
// A curator's date comes back as text, since the driver cannot hold every one.
RETURN collect([name IN $names | CASE
  WHEN n[name] IS :: STRING | INTEGER | FLOAT | BOOLEAN | LIST<STRING> | LIST<INTEGER> | LIST<FLOAT> THEN n[name]
  ELSE [item IN [] + n[name] | toStringOrNull(item)]
END])
