// The first write of a command needs the revision that it read; later ones, that nobody has taken over since.
// Adding 0 takes the lock first, so the values compared are the latest.
MATCH (h:CitescoutLedger)
SET h.revision = h.revision + 0
WITH h WHERE h.writer = $writer OR h.revision = $revision
SET h.revision = h.revision + 1, h.writer = $writer
RETURN h.revision
