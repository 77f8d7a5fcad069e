"""The second proof, which `scripts/check-proof` runs."""
