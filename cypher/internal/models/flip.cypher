MATCH (marker:Citescout) SET marker['model_' + $name] = $id
