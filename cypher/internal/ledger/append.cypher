// The driver repeats a transaction whose commit it did not hear of, which must not write its batch twice.
MATCH (h:CitescoutLedger) WHERE NOT $key IN h.journal[$known..]
SET h.journal = h.journal + $key
RETURN size(h.journal)
