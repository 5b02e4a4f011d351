// Why a dataset is recommended, drawn: your papers that use it, and the papers one citation away that do.
// :param {papers: ['arxiv:1706.03762', 'arxiv:1810.04805'], dataset: 'squad', k: 25}
MATCH path = (yours:Paper)-[:CITES*0..1]-(:Paper)-[:USES|INTRODUCES]->(dataset:Dataset {id: $dataset})
WHERE yours.id IN $papers
RETURN path
ORDER BY length(path), COUNT { (yours)<-[:CITES]-() } LIMIT toInteger($k)
