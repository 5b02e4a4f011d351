MATCH (marker:Citescout) RETURN marker['model_' + $name] AS id
