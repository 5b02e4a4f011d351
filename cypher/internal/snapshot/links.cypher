// A link is one integer: its start's internal id in the upper 32 bits, and its end's in the lower.
// Collected lists cross the wire many times faster than one record a link, and blocks bound the reader's memory.
MATCH (a)-[r:CITES]->(b)
RETURN 'CITES' AS kind, id(r) / 500000 AS block, collect(id(a) * 4294967296 + id(b)) AS links
UNION ALL
MATCH (a)-[r:USES]->(b)
RETURN 'USES' AS kind, id(r) / 500000 AS block, collect(id(a) * 4294967296 + id(b)) AS links
UNION ALL
MATCH (a)-[r:INTRODUCES]->(b)
RETURN 'INTRODUCES' AS kind, id(r) / 500000 AS block, collect(id(a) * 4294967296 + id(b)) AS links
