"""From rules and a strategy to a Tree."""
