// Release 0.2 sets `vectors` and leaves each `kl_form` as it was, which `vectors_formed` then gives away.
MATCH (marker:Citescout)
SET marker.vectors = marker.model_datasets, marker.vectors_pooling = $pooling, marker.vectors_scale = $scale,
    marker.vectors_size = $size, marker.vectors_formed = marker.model_datasets
