"""A few new or changed papers, laid over the stored models at the cost of their neighbourhood. No torch."""
