"""From the bytes of each format to a page."""
