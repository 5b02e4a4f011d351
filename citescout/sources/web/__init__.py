"""The web services that we ask, and the plumbing that they share. No query or training code imports this."""
