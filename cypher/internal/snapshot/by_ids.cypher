RETURN COLLECT { MATCH (p:Paper) WHERE p.id IN $ids RETURN id(p) } AS papers,
       COLLECT { MATCH (d:Dataset) WHERE d.id IN $ids RETURN id(d) } AS datasets
