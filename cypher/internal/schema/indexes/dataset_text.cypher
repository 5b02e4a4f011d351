CREATE FULLTEXT INDEX dataset_text IF NOT EXISTS FOR (d:Dataset) ON EACH [d.name, d.aliases, d.description]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-folding'}}
