"""Earlier versions of the pages."""
