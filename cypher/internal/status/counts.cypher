// Each count has the shape that Neo4j answers from its count store, without a scan.
CALL () { MATCH (p:Paper) RETURN count(p) AS papers }
CALL () { MATCH (d:Dataset) RETURN count(d) AS datasets }
CALL () { MATCH ()-[c:CITES]->() RETURN count(c) AS citations }
CALL () { MATCH ()-[u:USES]->() RETURN count(u) AS uses }
RETURN papers, datasets, citations, uses
