// The datasets that may answer to a text: by one of $ids, or by a name or alias made of $characters alone.
// A name with markup or a character beyond ASCII may be spelled in any way, so it comes too.
// The planner would multiply out a plain OR of these conditions, and test each name several times.
MATCH (d:Dataset)
WHERE CASE
  WHEN any(name IN [d.name] + coalesce(d.aliases, []) WHERE
    NOT coalesce(toStringOrNull(name) =~ "[ -#%'-:=-\\[\\]-z|-~]+", false)
    OR btrim(toLower(toStringOrNull(name)), $characters) = '') THEN true
  WHEN d.other_ids IS :: STRING NOT NULL THEN true
  WHEN any(id IN [] + d.other_ids WHERE id IN $ids) THEN true
  ELSE 'doi:' + toLower(toStringOrNull(d.doi)) IN $ids
END
WITH d WHERE d.id IS :: STRING NOT NULL
RETURN collect([d.id, d.name, d.aliases, d.other_ids, d.doi]) AS datasets
