MATCH (:Paper)-[:USES]->(:Dataset) RETURN true AS found LIMIT 1
