MATCH (p:Paper) WHERE p.id IN $ids AND (p)-[:CITES]->()
RETURN p.id AS id
