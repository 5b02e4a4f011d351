MATCH (d:Dataset) WHERE d.id IS :: STRING NOT NULL
RETURN collect([d.id, d.name, d.aliases, d.other_ids, d.doi]) AS datasets
