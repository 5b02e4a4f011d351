MATCH (p:Paper) WHERE p.id IN $ids RETURN collect(id(p)) AS nodes
