"""What the calls of `Scout` return."""
