CALL () { MATCH (node) RETURN count(node) AS nodes }
CALL () { MATCH ()-[link]->() RETURN count(link) AS relationships }
CALL () { MATCH (marker:Citescout) RETURN count(marker) AS markers }
RETURN nodes, relationships, markers
