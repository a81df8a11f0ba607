"""reStructuredText, as Sphinx would show it."""
