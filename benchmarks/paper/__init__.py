"""The experiments of Altaf et al., ICDM 2019, on pwc-leaderboards. docs/paper.md has the results."""
