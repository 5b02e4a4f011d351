CREATE FULLTEXT INDEX paper_text IF NOT EXISTS FOR (p:Paper) ON EACH [p.title, p.abstract, p.authors]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'standard-folding'}}
