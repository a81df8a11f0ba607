"""Link labels that mislead or vary."""
