"""Source positions in Markdown, found by lining the rendered text up with the source."""
