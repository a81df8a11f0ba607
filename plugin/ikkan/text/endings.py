"""What a file's ending says of its format."""

HTML_ENDINGS = (".html", ".htm", ".xhtml", ".shtml")
MARKDOWN_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
