// Setting a property takes the node's lock, so no edit can come between this read and the write that follows.
UNWIND range(0, size($nodes) - 1) AS i
MATCH (n) WHERE id(n) = $nodes[i]
SET n.citescout_lock = true
REMOVE n.citescout_lock
WITH i, n WHERE n.id = $ids[i] AND $label IN labels(n)
WITH i, n ORDER BY i
RETURN collect([name IN $names | n[name]])
