"""The heterogeneous variational graph autoencoder (Altaf et al., ICDM 2019), in two presets."""
