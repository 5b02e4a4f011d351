MATCH (n:Paper|Dataset)
WITH n.id AS id, coalesce(n.title, n.name) AS name
WHERE toLower(toStringOrNull(name)) CONTAINS 'squad'
RETURN id, name LIMIT 20
