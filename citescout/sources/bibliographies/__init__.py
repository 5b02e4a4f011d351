"""Bibliographies in any format that researchers keep them in."""
