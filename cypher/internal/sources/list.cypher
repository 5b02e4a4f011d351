MATCH (s:CitescoutSource)
RETURN s.name AS name, s.credit AS credit ORDER BY name
