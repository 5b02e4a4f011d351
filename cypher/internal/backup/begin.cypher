// From here on, commands refuse the graph, and a running import or trainer finds its claim gone.
CALL () { MATCH (marker:Citescout) DETACH DELETE marker }
CREATE (:Citescout {format: $format, restoring: $token, restoring_saved: $saved})
