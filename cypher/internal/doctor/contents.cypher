RETURN COLLECT { MATCH (p:Paper) WHERE p.id IS :: STRING NOT NULL RETURN p.id } AS papers,
       COLLECT { MATCH (d:Dataset) WHERE d.id IS :: STRING NOT NULL RETURN d.id } AS datasets,
       COUNT { (:Paper)-[:CITES]->() } AS citations, COUNT { (:Paper)-[:USES]->() } AS uses
