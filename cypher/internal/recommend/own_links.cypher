// A chance of 2 stands for a stated link.
MATCH (paper:Paper)-[link:USES|INTRODUCES]->(dataset:Dataset)
WHERE paper.id IN $papers AND dataset.id IS :: STRING NOT NULL
WITH paper, type(link) AS kind, dataset, max(CASE WHEN 0 <= link.chance <= 1 THEN link.chance ELSE 2 END) AS chance
WITH paper, collect([kind, dataset.id, chance]) AS links
RETURN collect([paper.id, COUNT { (paper)<-[:CITES]-() }, links]) AS papers
