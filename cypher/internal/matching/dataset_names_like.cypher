// The datasets that may answer to a text: by one of $ids, or by a name or alias that fits $pattern.
MATCH (d:Dataset)
WHERE any(name IN [] + coalesce(d.name, '') + coalesce(d.aliases, []) WHERE coalesce(toStringOrNull(name) =~ $pattern, true))
   OR any(id IN [] + d.other_ids WHERE id IN $ids) OR d.other_ids IS :: STRING NOT NULL
   OR 'doi:' + toLower(toStringOrNull(d.doi)) IN $ids
WITH d WHERE d.id IS :: STRING NOT NULL
RETURN collect([d.id, d.name, d.aliases, d.other_ids, d.doi]) AS datasets
