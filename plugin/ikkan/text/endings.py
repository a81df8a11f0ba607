"""What a file's ending says of its format."""

HTML_ENDINGS = (".html", ".htm", ".xhtml", ".shtml")
MARKUP_ENDINGS = (*HTML_ENDINGS, ".xml")
MARKDOWN_ENDINGS = (".md", ".markdown", ".mdown", ".mkdn", ".mkd")
MDX_ENDINGS = (".mdx",)
RST_ENDINGS = (".rst",)
SOURCE_ENDINGS = (*MARKDOWN_ENDINGS, *MDX_ENDINGS, *RST_ENDINGS)
"""What a page can be read from with no build."""
PAGE_ENDINGS = (*SOURCE_ENDINGS, *HTML_ENDINGS)
