CREATE RANGE INDEX paper_doi IF NOT EXISTS FOR (p:Paper) ON (p.doi)
