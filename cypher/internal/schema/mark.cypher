// The constraint on `format` makes two of these at once yield one marker.
MERGE (:Citescout {format: $format})
