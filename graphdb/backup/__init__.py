"""Logical backups: every node, relationship, index and constraint, through Cypher alone."""
