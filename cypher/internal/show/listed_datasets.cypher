MATCH (d:Dataset) WHERE d.id IN $ids
RETURN d {.id, .name, .description, .url} AS dataset, COUNT { (d)<-[:USES]-() } AS uses
