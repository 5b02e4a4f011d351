MATCH (r:CitescoutRejection)
RETURN r.kind AS kind, r.start AS start, r.end AS end
