CREATE FULLTEXT INDEX other_ids IF NOT EXISTS FOR (n:Paper|Dataset) ON EACH [n.other_ids]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'keyword'}}
