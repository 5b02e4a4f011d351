"""Splits, metrics and the simple baselines that the models are measured against."""
