MATCH (marker:Citescout)
SET marker.vectors = marker.model_datasets, marker.vectors_pooling = $pooling, marker.vectors_scale = $scale,
    marker.vectors_size = $size
