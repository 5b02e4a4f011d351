RETURN COLLECT { MATCH (m:Citescout) RETURN {format: m.format, restoring: m.restoring IS NOT NULL} } AS markers,
       EXISTS { (:Paper) } OR EXISTS { (:Dataset) } AS occupied
