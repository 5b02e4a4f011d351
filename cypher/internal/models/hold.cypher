// Locks the marker until the transaction ends, and gives a row only if its property $key is still $value.
MATCH (marker:Citescout) SET marker.lock = true REMOVE marker.lock
WITH marker WHERE marker[$key] = $value
RETURN true AS held
