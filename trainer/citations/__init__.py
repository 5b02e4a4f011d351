"""The citation autoencoder: the default directed one, and the one published by Li (2024)."""
