// The datasets that may answer to a text: by one of $ids, or by a name or alias made of $characters alone.
// A name with markup or a character beyond ASCII may be spelled in any way, so it comes too.
// The planner would multiply out a plain OR of these conditions, and test each name several times.
WITH any(id IN $ids WHERE id STARTS WITH 'doi:') AS by_doi
MATCH (d:Dataset)
WHERE CASE
  WHEN any(name IN [d.name] + coalesce(d.aliases, []) WHERE
    CASE WHEN name =~ "[ -#%'-:=-\\[\\]-z|-~]+" THEN ltrim(toLower(name), $characters) = '' ELSE true END) THEN true
  WHEN any(others IN [d.other_ids] WHERE
    CASE WHEN others IS :: STRING THEN others IS NOT NULL ELSE any(id IN [] + others WHERE id IN $ids) END) THEN true
  WHEN by_doi THEN 'doi:' + toLower(toStringOrNull(d.doi)) IN $ids
END
WITH d WHERE d.id IS :: STRING NOT NULL
RETURN collect([d.id, d.name, d.aliases, d.other_ids, d.doi]) AS datasets
