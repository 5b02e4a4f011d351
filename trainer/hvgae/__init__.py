"""The heterogeneous variational graph autoencoder (Altaf et al., ICDM 2019): as published, and our default."""
