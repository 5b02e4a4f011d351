"""Results as files: CSV, BibTeX, RIS, Markdown and HTML."""
