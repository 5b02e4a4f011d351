MATCH (d:Dataset) WHERE d.id IS :: STRING NOT NULL
RETURN collect([id(d), d.id, d.name, d.aliases, d.description]) AS rows
