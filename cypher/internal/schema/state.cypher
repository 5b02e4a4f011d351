RETURN COLLECT {
         MATCH (m:Citescout) RETURN m {.format, .indexing, restoring: m.restoring IS NOT NULL}
       } AS markers,
       EXISTS { (:Paper) } OR EXISTS { (:Dataset) } AS occupied
