// `touched` keeps the latest ids, and `touches` counts all that there have been.
MATCH (h:CitescoutLedger)
SET h.commits = coalesce(h.commits, 0) + $commits
WITH h WHERE $touches > 0
SET h.touches = coalesce(h.touches, 0) + $touches,
    h.touched = CASE WHEN $ids = [] THEN [] ELSE (coalesce(h.touched, []) + $ids)[-$kept..] END
