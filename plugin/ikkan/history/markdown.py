"""What a reader sees of an old version's Markdown, found without rendering it.

Rendering every old version would cost many builds of the site, and run the plugins that it named then.
"""

from contextlib import suppress

from ikkan.document.flow import BLOCKS, Flow
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.history.timeline import Content
from ikkan.readers.markdown.front_matter import front_matter
from ikkan.readers.markdown.reading import read_markdown as read_tree
from ikkan.text.fold import EDGE, fold

_PARTS = ("li", "tr", "td", "th", "thead", "tbody", "dt", "dd")


def read_markdown(text: str, file: str = "") -> Content:
    """The title, text and links of a Markdown source. A table, or a list without paragraphs, is one block."""
    source = Source(file, text.lstrip("\ufeff").replace("\r\n", "\n"))
    tree = read_tree(source, "mkdocs")
    for element in tree.unclosed:
        if element.tag not in BLOCKS:  # a placeholder such as <file>, which its author took for text
            element.text = f"<{element.tag}>{element.text or ''}"
    for element in list(tree.body.iter("img", *_PARTS)):
        element.tag, element.text = "span", f" {element.get('alt', '')}{element.text or ''}"
    heading = next(tree.body.iter("h1"), None)
    title = _declared_title(source) or ("" if heading is None else fold("".join(heading.itertext())))
    links = (link.get("href", "") for link in tree.body.iter("a"))
    return Content(title, tuple(filter(None, map(fold, Flow(tree.body).text.split(EDGE)))), tuple(filter(None, links)))


def _declared_title(source: Source) -> str:
    with suppress(UnreadableError):
        return next((each.value for each in front_matter(source) if each.path == ("title",)), "")
    return ""
