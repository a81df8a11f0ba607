"""Foreign keys for documentation."""
