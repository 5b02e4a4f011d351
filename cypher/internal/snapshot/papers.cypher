// Collected lists cross the wire many times faster than one record a node.
MATCH (p:Paper) WHERE p.id IS :: STRING NOT NULL
RETURN id(p) / 20000 AS block, collect([id(p), p.id, p.title, p.abstract, p.year]) AS rows
