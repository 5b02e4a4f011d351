MATCH (m:Citescout)
OPTIONAL MATCH (h:CitescoutLedger)
RETURN coalesce(toStringOrNull(m.generation), '') AS generation, coalesce(toIntegerOrNull(h.commits), 0) AS commits,
       coalesce(toIntegerOrNull(h.touches), 0) AS touches, h.touched AS touched
