"""Editing the graph from Python, through the same queries that run in Browser."""
