"""Public graphs, one module each. `citescout.sources.catalogue` lists them."""
