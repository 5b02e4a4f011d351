"""Every feature's time and memory, beside its alternative: `python -m benchmarks.speed --help`."""
