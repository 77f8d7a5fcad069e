"""Trees to and from files."""
