"""The HTTP service behind `mmtree serve`. It needs the `serve` extra, and keeps no state between requests."""
