"""What each source said last, and what imports have written.

Neo4j has no triggers, so a curator's plain `SET` or `DELETE` shows only as a difference from this ledger.
"""
