"""One module a benchmark. scripts/benchmark runs them."""
