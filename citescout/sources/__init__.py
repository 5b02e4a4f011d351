"""Corpus folders, bibliographies, dumps and web services. They yield records and never write the graph."""
