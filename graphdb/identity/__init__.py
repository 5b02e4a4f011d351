"""When two records are one work or one dataset: for imports and for bibliographies alike."""
