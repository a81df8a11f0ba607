"""What a reader sees of an old version's Markdown, found without rendering it.

Rendering every old version would cost many builds of the site, and run the plugins that it named then.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import PurePosixPath

from ikkan.document.flow import BLOCKS, Flow
from ikkan.document.source import Source
from ikkan.errors import UnreadableError
from ikkan.history.timeline import Content
from ikkan.readers.markdown.front_matter import body_of, front_matter
from ikkan.readers.markdown.reading import read_markdown as read_tree
from ikkan.text.fold import EDGE, fold

_BEFORE_A_HEADING = re.compile(r"\n\n(?=#{1,6} )")
_FENCE = re.compile(r"\n[ \t>]*+(`{3,}+|~{3,}+|:{3,}+|/{3,}+)")
_DEFINITION = re.compile(r"\n {0,3}(\[[^\]^\n]++\]:\s++\S++)")
_PARTS = ("li", "tr", "td", "th", "thead", "tbody", "dt", "dd")


def read_markdown(text: str, file: str = "") -> Content:
    """The title, text and links of a Markdown source. A table, or a list without paragraphs, is one block."""
    source = Source(file, text.lstrip("\ufeff").replace("\r\n", "\n"))
    written = body_of(source.whole())
    body = written.text
    definitions = "\n".join(_DEFINITION.findall(body))
    kind = PurePosixPath(file).suffix
    parts = [_read(f"\n{part}\n\n{definitions}" if "]" in part else f"\n{part}", kind) for part in _sections(body)]
    title = _declared_title(source.text[: written.start]) or next((part.title for part in parts if part.title), "")
    blocks = tuple(block for part in parts for block in part.blocks)
    return Content(title, blocks, tuple(link for part in parts for link in part.links))


def _sections(text: str) -> Iterator[str]:
    """Cut before each heading that nothing is open around. An edit leaves most as they were, and they are read once."""
    start = position = comments = 0
    fences: set[str] = set()
    for cut in _BEFORE_A_HEADING.finditer(text):
        part, position = text[position : cut.end()], cut.end()
        comments += part.count("<!--") - part.count("-->")
        for fence in _FENCE.findall(f"\n{part}"):
            fences ^= {fence}
        if comments <= 0 and not fences:
            yield text[start:position]
            start, comments = position, 0
    yield text[start:]


@lru_cache(maxsize=4096)
def _read(text: str, ending: str) -> Content:
    tree = read_tree(Source(f"page{ending}", text), "mkdocs")
    for element in tree.unclosed:
        if element.tag not in BLOCKS:  # a placeholder such as <file>, which its author took for text
            element.text = f"<{element.tag!s}>{element.text or ''}"
    for element in list(tree.body.iter("img", *_PARTS)):
        element.tag, element.text = "span", f" {element.get('alt', '')}{element.text or ''}"
    heading = next(tree.body.iter("h1"), None)
    title = "" if heading is None else fold("".join(heading.itertext()))
    links = (link.get("href", "") for link in tree.body.iter("a"))
    return Content(title, tuple(filter(None, map(fold, Flow(tree.body).text.split(EDGE)))), tuple(filter(None, links)))


@lru_cache(maxsize=1024)
def _declared_title(front: str) -> str:
    with suppress(UnreadableError):
        return next((each.value for each in front_matter(Source("", front)) if each.path == ("title",)), "")
    return ""
