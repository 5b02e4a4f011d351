CALL () { MATCH (p:Paper) RETURN collect(id(p)) AS papers }
CALL () { MATCH (d:Dataset) RETURN collect(id(d)) AS datasets }
RETURN papers, datasets
