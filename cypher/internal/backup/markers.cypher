MATCH (marker:Citescout)
RETURN CASE WHEN marker.format IS :: INTEGER THEN marker.format END AS format,
       marker.restoring IS NOT NULL AS restoring, toStringOrNull(marker.restoring_saved) AS saved
