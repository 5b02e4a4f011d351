// Those of the datasets that a curator links a paper to, or that no source states a use of.
MATCH (d:Dataset) WHERE d.id IN $ids
WITH d, [(d)<-[use:USES]-() WHERE use.chance IS NULL | use.imported IS NULL] AS is_own
WHERE true IN is_own OR is_own = []
RETURN d.id AS id
