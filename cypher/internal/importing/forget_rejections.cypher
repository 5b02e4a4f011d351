MATCH (r:CitescoutRejection) WHERE [r.kind, r.start, r.end] IN $links DETACH DELETE r
