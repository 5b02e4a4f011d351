MATCH (marker:Citescout) WHERE marker.model_datasets IS NOT NULL
RETURN coalesce(marker.vectors <> marker.model_datasets, true) AS pending, marker.vectors IS NOT NULL AS copied
