// The best connected of some papers and datasets.
RETURN COLLECT {
         MATCH (p:Paper) WHERE p.id IN $papers
         RETURN p.id ORDER BY COUNT { (p)--() } DESC, p.id LIMIT $most
       } AS papers,
       COLLECT {
         MATCH (d:Dataset) WHERE d.id IN $datasets
         RETURN d.id ORDER BY COUNT { (d)--() } DESC, d.id LIMIT $most
       } AS datasets
